#include "core/authoring/draft_manifest.h"
#include "tests/support/child_process.h"
#include "tests/support/csv_reader.h"
#include "tests/verdicts/one_kernel.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

/// Each file under cases/bare says in its first line what is right for it.
class BareFile : public OnDevice {
protected:
    PointResult drafted(const std::string& name, double size) {
        draft = drive(engine, DraftRequest{device, {casePath("bare") + '/' + name + ".cl"}}).draft.value();
        saveDraft(draft, folder.path("out"));
        PointResult point = at(size);
        EXPECT_EQ(verdictOf(point), "ok/unchecked") << point.note;
        EXPECT_THAT(point.note, testing::Not(HasSubstr("simulator")));
        return point;
    }

    PointResult at(double size) { return measure("out", {{"n", size}}).run.points.at(0); }

    [[nodiscard]] const DraftArgument& argument(std::size_t index) const {
        return draft.kernels.at(0).arguments.at(index);
    }

    Draft draft;
};

TEST_F(BareFile, AppendIsComparedInAnyOrder) {
    drafted("append", 65536);
    EXPECT_THAT(folder.read("out/scenario.toml"), HasSubstr("any_order = [\"kept\"]"));
    const ProcessResult tuned =
        kernelscope({"tune", folder.path("out"), "--exhaustive", "--point-budget", "0.01", "--csv", "-"});
    EXPECT_THAT(csvColumn(tuned.output, "status"), testing::AllOf(testing::SizeIs(4), testing::Each("ok")));
}

TEST_F(BareFile, AGuardedLaunchIsRoundedUp) {
    EXPECT_EQ(drafted("odd-size", 500).work.bytes, 8 * 500 * 500);
}

TEST_F(BareFile, AStencilIsLaunchedOverTheInterior) {
    drafted("offset", 4096);
    EXPECT_EQ(draft.kernels[0].offset, "1");
    EXPECT_EQ(argument(1).amount, "n + 2");
}

TEST_F(BareFile, RowsDoNotOverlap) {
    EXPECT_EQ(drafted("pitch", 512).work.bytes, 512 * 512);
    EXPECT_EQ(argument(0).amount, "n^2");
}

TEST_F(BareFile, RaggedRowsCountWhatIsRead) {
    // Lengths below 32 have a mean of 15.5, and `len` and `out` add an element each.
    EXPECT_NEAR(drafted("ragged", 16384).work.bytes.value() / 16384, 4 * 17.5, 5);
    EXPECT_EQ(argument(2).fillDetail, "32");
}

TEST_F(BareFile, AReorderedSumMatchesAndAShortenedOneDoesNot) {
    EXPECT_EQ(drafted("reordered-sum", 256).work.flops, 3 * 256 * 256);
    const std::string source = folder.read("out/reordered-sum.cl");
    folder.write("out/reordered-sum.cl", replaced(source, "int j = 0; j < n; ++j", "int j = n - 1; j >= 0; --j"));
    EXPECT_EQ(verdictOf(at(4096)), "ok/yes");
    folder.write("out/reordered-sum.cl", replaced(source, "j = 0; j < n;", "j = 0; j < n - 1;"));
    EXPECT_EQ(verdictOf(at(4096)), "wrong/no");
}

TEST_F(BareFile, AStepGetsAValueThatLeavesItWork) {
    EXPECT_NEAR(drafted("step", 256).work.bytes.value() / (8 * 256 * 256), 1, 0.05);
}

TEST_F(BareFile, AStructIsGivenByItsFields) {
    drafted("struct", 4096);
    EXPECT_THAT(folder.read("out/scenario.toml"), HasSubstr("{ Params = { count = \"n\", gain = 0.6, bias = 0.35 } }"));
}

TEST_F(BareFile, NestedLoopsThatAreEachTooLongAreShortenedTogether) {
    const std::string file = folder.write("nested.cl", R"(
kernel void nested(global float* out, global const float* in, int outer_size, int middle_size, int inner_size, int last_size) {
    float sum = 0;
    for (int a = -outer_size; a <= outer_size; ++a)
        for (int b = -middle_size; b <= middle_size; ++b)
            for (int c = -inner_size; c <= inner_size; ++c)
                for (int d = -last_size; d <= last_size; ++d)
                    sum += in[get_global_id(0)] * (a * a + b * b + c * c + d * d);
    out[get_global_id(0)] = sum;
})");
    draft = drive(engine, DraftRequest{device, {file}}).draft.value();
    EXPECT_THAT(draft.kernels.at(0).remark, testing::Not(HasSubstr("too long")));
    saveDraft(draft, folder.path("out"));
    const PointResult point = at(draft.parameters.front().values.back());
    EXPECT_EQ(verdictOf(point), "ok/unchecked") << point.note;
}

TEST_F(BareFile, AWalkingPointerStaysInside) {
    drafted("walk", 512);
    EXPECT_EQ(argument(0).amount, "n^2");
}

TEST_F(BareFile, EachElementOfAWindowCountsOnce) {
    EXPECT_NEAR(drafted("window", 512).work.bytes.value() / (512 * 512), 8, 0.1);
}

} // namespace
} // namespace ks::test
