#include "tests/authoring/device_fixture.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class OwnKernel : public OnDevice {
protected:
    OwnKernel() {
        folder.write("scenario.toml", manifest);
        for (const std::string place : {"", "original/"}) {
            folder.write(place + "k.cl", kernel);
            folder.write(place + "my headers/real.h", header);
        }
    }

    const std::string manifest = R"(format = 1
buffers.data = { type = "float", count = 64, fill = "iota", reset = true }
[[variants]]
name = "scale"
source = "k.cl"
kernel = "scale"
options = '-I "my headers" -DSINGLE'
args = ["data", { float = 2 }]
global = [64])";
    const std::string kernel =
        "#include <real.h>\nkernel void scale(global real* data, real by) { data[get_global_id(0)] *= by * SIGN; }";
    const std::string header = "#define SIGN 1\n#ifdef SINGLE\ntypedef float real;\n#else\ntypedef int real;\n#endif";
};

TEST_F(OwnKernel, ClaimsNothingUntilItDiffersFromItsOriginal) {
    folder.write("k.cl", "// Only a comment is new.\n" + kernel);
    const PointResult unedited = measure().point("scale");
    EXPECT_EQ(unedited.status, Status::Ok);
    EXPECT_EQ(unedited.verified, Verified::Unchecked);
    EXPECT_THAT(unedited.note, HasSubstr("identical copy of itself"));

    folder.write("k.cl", replaced(kernel, "by * SIGN", "SIGN * by"));
    const PointResult edited = measure().point("scale");
    EXPECT_EQ(edited.verified, Verified::Yes);
    EXPECT_THAT(edited.note, HasSubstr("matches the original"));
}

TEST_F(OwnKernel, IsWrongWhenAnEditToAHeaderChangesItsOutput) {
    folder.write("my headers/real.h", replaced(header, "SIGN 1", "SIGN -1"));
    const PointResult point = measure().point("scale");
    EXPECT_EQ(point.status, Status::Wrong);
    EXPECT_THAT(point.note, HasSubstr("data[1] is -2 and should be 2"));
}

TEST_F(OwnKernel, IsCheckedInWhatItUpdatesBesideItsOutput) {
    const std::string both = "kernel void scale(global float* data, global float* out) { data[get_global_id(0)] *= 2; "
                             "out[get_global_id(0)] = 1; }";
    folder.write("original/k.cl", both);
    folder.write("k.cl", replaced(both, "*= 2", "*= 3"));
    folder.write("scenario.toml", replaced(replaced(manifest, "{ float = 2 }", "\"out\""), ", reset = true }",
                                           " }\nbuffers.out = { type = \"float\", count = 64 }"));
    EXPECT_THAT(measure().point("scale").note, HasSubstr("data[1] is 3 and should be 2"));
}

TEST_F(OwnKernel, RefusesAnArgumentBehindATypedefByName) {
    folder.write("scenario.toml", replaced(manifest, "{ float = 2 }", "{ int = 2 }"));
    EXPECT_THAT(measure().point("scale").note,
                HasSubstr("'by' of 'scale' is a value of real (float), and the manifest gives a value of int"));
    folder.write("scenario.toml", replaced(manifest, " -DSINGLE", ""));
    EXPECT_THAT(measure().point("scale").note, HasSubstr("'data' of 'scale' is a buffer of real (int)"));
}

TEST_F(OwnKernel, ReadsAndWritesImages) {
    folder.write("image/k.cl",
                 R"(kernel void flip(write_only image2d_t out, read_only image2d_t in, sampler_t sampler) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, sampler, (int2)(2 - at.x, at.y)).wzyx);
})");
    folder.write("image/out.bin", rawBytes<unsigned char>({7, 6, 5, 4, 7, 6, 5, 4, 15, 14, 13, 12, 15, 14, 13, 12}));
    folder.write("image/scenario.toml", R"(format = 1
buffers.in = { type = "uchar4", image = [2, 2], normalised = true, fill = "iota" }
buffers.out = { type = "uchar4", image = [2, 2], normalised = true }
variants = [{ name = "flip", source = "k.cl", kernel = "flip", args = ["out", "in", { sampler = "nearest" }], global = [2, 2] }]
check = { buffer = "out", expect = { file = "out.bin" } })");
    const PointResult point = measure("image").point("flip");
    EXPECT_EQ(point.verified, Verified::Yes) << point.note;
}

} // namespace
} // namespace ks::test
