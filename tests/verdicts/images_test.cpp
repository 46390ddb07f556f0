#include "tests/verdicts/one_kernel.h"

#include <fmt/core.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

class SimulatedImages : public OneKernel {
protected:
    /// The statement is on line 4. Both images are 16 pixels wide and 8 high, and so is the launch.
    void writeStatement(const std::string& statement, const std::string& sampler = "{ address = 'none' }") {
        folder.write("k.cl", R"(constant sampler_t exact = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
kernel void k(write_only image2d_t out, read_only image2d_t in, sampler_t given) {
const int2 at = (int2)(get_global_id(0), get_global_id(1));
)" + statement + "\n}\n");
        folder.write("scenario.toml", fmt::format(R"(format = 1
parameters.n.values = [16]
buffers.in = {{ type = "float4", image = ["n", 8], fill = "random" }}
buffers.out = {{ type = "float4", image = ["n", 8] }}
variants = [{{ name = "k", source = "k.cl", kernel = "k", args = ["out", "in", {{ sampler = {} }}], global = ["n", 8] }}])",
                                                  sampler));
    }

    std::string defectsOfReading(const std::string& arguments, const std::string& sampler = "{ address = 'none' }") {
        writeStatement("write_imagef(out, at, read_imagef(in, " + arguments + "));", sampler);
        return defects();
    }
};

TEST_F(SimulatedImages, AReadOutsideIsFoundUnlessASamplerDefinesIt) {
    EXPECT_EQ(defectsOfReading("at"), "");
    EXPECT_EQ(defectsOfReading("at + (int2)(0, 1)"), "out-of-bounds:4:in");
    EXPECT_EQ(defectsOfReading("exact, at - (int2)(1, 0)"), "out-of-bounds:4:in");
    EXPECT_EQ(defectsOfReading("given, convert_float2(at) + 0.99f"), "");
    EXPECT_EQ(defectsOfReading("given, convert_float2(at) + 1"), "out-of-bounds:4:in");
    EXPECT_EQ(defectsOfReading("given, at + 9", "{ address = 'clamp' }"), "");
    EXPECT_EQ(defectsOfReading("given, at - 9", "'nearest'"), "");
}

TEST_F(SimulatedImages, NormalisedCoordinatesAreHeldAgainstOne) {
    const std::string normalised = "{ address = 'none', normalised = true }";
    EXPECT_EQ(defectsOfReading("given, convert_float2(at) / 16", normalised), "");
    EXPECT_EQ(defectsOfReading("given, convert_float2(at) / 8", normalised), "out-of-bounds:4:in");
}

TEST_F(SimulatedImages, AWritePastTheEndOfARowIsWrongThoughItsAddressIsInTheImage) {
    writeStatement("if (at.y != 1) write_imagef(out, at + (int2)(at.y == 0, 0), read_imagef(in, at));");
    const PointResult point = measure().point("k");
    EXPECT_EQ(verdictOf(point), "wrong/no");
    EXPECT_THAT(point.note, HasSubstr("writes pixel (16, 0), outside the image 'out', whose size is 16 x 8."));
}

} // namespace
} // namespace ks::test
