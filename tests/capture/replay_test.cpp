#include "core/scenario/parameters.h"
#include "tests/capture/capture_fixture.h"
#include "tests/support/engine_driver.h"

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Capture, ReplaysStructsOddValuesAndAnOffset) {
    capture({"values"});
    for (const char* kernel : {"move", "odd", "as_bytes", "total"})
        EXPECT_EQ(replay(kernel), "ok/yes") << kernel;
    EXPECT_THAT(folder.read("out/move/scenario.toml"),
                HasSubstr("{ Params = { tag = -3, gain = [0.1, 1e-07], steps = [4, 5] } }"));
    for (const char* words :
         {"{ null = true }", R"({ hex = "0000807f" })", R"({ hex = "70110100" })", "global_offset = [8]"})
        EXPECT_THAT(folder.read("out/odd/scenario.toml"), HasSubstr(words));

    // One result among many smaller values that the kernel leaves alone.
    edit("out/total/total.cl", "1e9f", "1.001e9f");
    EXPECT_THAT(replay("total"), StartsWith("wrong/no"));
    edit("out/total/scenario.toml", "absolute_tolerance = ", "absolute_tolerance = 2e9 #");
    EXPECT_THAT(replay("total"), StartsWith("failed/unchecked: The check cannot tell"));

    edit("out/move/move.cl", "params.steps[1]", "params.steps[0]");
    EXPECT_THAT(replay("move"), StartsWith("wrong/no: bodies[0].at.s3"));
    // Floats that are passed as bytes may still differ by their rounding.
    edit("out/as_bytes/as_bytes.cl", "= sqrt(", "= 1.000001f * sqrt(");
    EXPECT_EQ(replay("as_bytes"), "ok/yes");
}

TEST_F(Capture, VerifiesAKernelThatOnlyClears) {
    capture({"values"}, {"--kernel", "clear"});
    EXPECT_EQ(replay("clear"), "ok/yes");
    edit("out/clear/clear.cl", "clear(global float* out) {", "clear(global float* out) { if (get_global_id(0) != 77)");
    EXPECT_THAT(replay("clear"), StartsWith("wrong/no: out[77]"));
}

TEST_F(Capture, ReplaysSubBuffersAndOneBufferPassedTwice) {
    capture({"aliases"});
    for (const char* kernel : {"twice", "apart", "within"})
        EXPECT_EQ(replay(kernel), "ok/yes") << kernel;
    EXPECT_THAT(folder.read("out/apart/scenario.toml"), HasSubstr("count = 1024"));
    EXPECT_THAT(folder.read("out/within/scenario.toml"), HasSubstr(R"({ buffer = "out", byte_offset = 12288 })"));
}

TEST_F(Capture, ReplaysImagesAndSamplers) {
    capture({"images"});
    EXPECT_EQ(replay("resample"), "ok/yes");
    EXPECT_EQ(replay("layers"), "ok/yes");
    edit("out/resample/scenario.toml", "channels = \"bgra\"\n", "");
    EXPECT_THAT(replay("resample"), StartsWith("wrong/no"));
}

TEST_F(Capture, SaysWhichToleranceWouldPassPixelsThatAnotherDeviceRoundsOtherwise) {
    capture({"images"});
    edit("out/grey/grey.cl", "convert_uchar_rte", "convert_uchar_rtz");
    EXPECT_THAT(replay("grey"), testing::AllOf(StartsWith("wrong/no"), HasSubstr("integer_tolerance = 1 would pass")));
    edit("out/grey/scenario.toml", "[check]", "[check]\ninteger_tolerance = 1");
    EXPECT_EQ(replay("grey"), "ok/yes");
    edit("out/grey/grey.cl", "0.7f", "0.72f");
    EXPECT_THAT(replay("grey"), testing::AllOf(StartsWith("wrong/no"), testing::Not(HasSubstr("integer_tolerance"))));
    edit("out/grey/scenario.toml", "integer_tolerance = 1", "integer_tolerance = 255");
    EXPECT_THAT(replay("grey"), StartsWith("failed/unchecked: The check cannot tell"));
}

TEST_F(Capture, KeepsAWorkGroupThatItsKernelKnowsOfOnASmallerDevice) {
    capture({"values"});
    DeviceInfo small = imaginaryDevice();
    small.maxGroupSize = 16;
    EXPECT_EQ(completeSettings(*openScenario("out/odd"), small).at("group"), Value(32.0));
    edit("out/odd/scenario.toml", "keep_default = true", "");
    EXPECT_EQ(completeSettings(*openScenario("out/odd"), small).at("group"), Value(16.0));
}

TEST_F(Capture, ReplaysALinkedProgram) {
    capture({"linked"});
    EXPECT_EQ(replay("scale"), "ok/yes");
    EXPECT_EQ(kernelscope({"check", "out/scale"}).status, 0);
    edit("out/scale/linked-1.cl", "x + K", "x - K");
    EXPECT_THAT(replay("scale"), StartsWith("wrong/no"));
}

TEST_F(Capture, DoesNotLetAnEarlierLaunchsResultsPassForALaterOnes) {
    capture({"repeat", "5"}, {"--launch", "4"});
    EXPECT_EQ(replay("scale"), "ok/yes");
    edit("out/scale/scale.cl", "    out[", "    if (get_global_id(0) != 77) out[");
    EXPECT_THAT(replay("scale"), StartsWith("wrong/no: out[77] is unwritten"));
}

TEST_F(Capture, DoesNotLetOldResultsPassThatAreWithinTheTolerance) {
    capture({"values"}, {"--kernel", "settle"});
    EXPECT_EQ(replay("settle"), "ok/yes");
    edit("out/settle/settle.cl", "    out[get_global_id(0)] = in[get_global_id(0)] + sum", "");
    EXPECT_THAT(replay("settle"), StartsWith("wrong/no"));
}

TEST_F(Capture, ReplaysDataThatStaysOnDiskHereAndThroughARunnersCommand) {
    capture({"large", "72"});
    EXPECT_EQ(replay("mix_in"), "ok/yes");
    const std::string runner = KERNELSCOPE_BIN_DIR "/kernelscope-runner";
    const ProcessResult far =
        kernelscope({"run", "out/mix_in", "--runner", runner, "--point-budget", "0.01", "--csv", "-"});
    EXPECT_THAT(csvColumn(far.output, "verified"), testing::ElementsAre("yes"));
}

TEST_F(Capture, StartsTuningFromTheProgramsWorkGroupAndExplains) {
    capture({"repeat", "1"});
    const ProcessResult tuned = kernelscope({"tune", "out/scale", "--point-budget", "0.01", "--csv", "-"});
    EXPECT_EQ(csvColumn(tuned.output, "group").at(0), "256");
    EXPECT_THAT(csvColumn(tuned.output, "verified"), testing::AllOf(testing::SizeIs(9), testing::Each("yes")));
    const ProcessResult explained = kernelscope({"explain", "out/scale"});
    EXPECT_THAT(explained.output, HasSubstr("with group = 256"));
    EXPECT_THAT(explained.errors, testing::Not(HasSubstr("warning")));
    EXPECT_THAT(kernelscope({"explain", "out/scale", "--like", "nvidia", "--csv", "-"}).output,
                HasSubstr("too-little-work"));
}

class CapturedFile : public Capture {
protected:
    void SetUp() override {
        folder.write("headers/parts/gain.h", "#include \"../base.h\"\n#define GAIN (2 * BASE)\n");
        folder.write("headers/base.h", "#define BASE 3\n");
        folder.write("src/filter.cl", source);
        ASSERT_EQ(capture({"file", "src/filter.cl"}).status, 0);
    }

    const std::string source =
        "// Gr\xF6\xDF"
        "e\r\n#include <parts/gain.h>\r\nkernel void scale(global float* out, global const float* in, float f) {\r\n"
        "    out[get_global_id(0)] = GAIN * f * in[get_global_id(0)] + BIAS;\r\n}";
};

TEST_F(CapturedFile, NeedsNothingOfTheProgramsFolders) {
    std::filesystem::remove_all("headers");
    std::filesystem::remove_all("src");
    EXPECT_EQ(replay("scale"), "ok/yes");
}

TEST_F(CapturedFile, TakesOneEditAfterAnotherHomeByteForByte) {
    edit("out/scale/filter.cl", "GAIN * f", "f * GAIN");
    edit("out/scale/include/base.h", "3", "(1 + 2)");
    const ProcessResult shown = kernelscope({"patch", "out/scale"});
    EXPECT_THAT(
        shown.output,
        HasSubstr(
            "--- a/headers/base.h\n+++ b/headers/base.h\n@@ -1,1 +1,1 @@\n-#define BASE 3\n+#define BASE (1 + 2)\n"));
    EXPECT_THAT(shown.output, HasSubstr("+++ b/src/filter.cl\n@@ -1,5 +1,5 @@\n"));
    EXPECT_THAT(shown.output, HasSubstr(" }\n\\ No newline at end of file\n"));
    EXPECT_EQ(folder.read("src/filter.cl"), source);

    EXPECT_EQ(kernelscope({"patch", "out/scale", "--apply"}).status, 0);
    EXPECT_EQ(folder.read("src/filter.cl"), replaced(source, "GAIN * f", "f * GAIN"));
    EXPECT_EQ(folder.read("headers/base.h"), "#define BASE (1 + 2)\n");
    EXPECT_EQ(kernelscope({"patch", "out/scale"}).output, "");

    edit("out/scale/filter.cl", "f * GAIN", "(f * GAIN)");
    EXPECT_EQ(kernelscope({"patch", "out/scale", "--apply"}).status, 0);
    EXPECT_EQ(folder.read("src/filter.cl"), replaced(source, "GAIN * f", "(f * GAIN)"));
}

TEST_F(CapturedFile, AppliesNothingOverANewerFileOrOutsideTheFilesOwnText) {
    edit("out/scale/include/base.h", "3", "(1 + 2)");
    edit("out/scale/filter.cl", "BIAS 1", "BIAS 1.0f");
    EXPECT_THAT(kernelscope({"patch", "out/scale", "--apply"}).errors, HasSubstr("text that the program adds"));

    edit("out/scale/filter.cl", "BIAS 1.0f", "BIAS 1");
    edit("out/scale/filter.cl", "GAIN * f", "f * GAIN");
    folder.write("src/filter.cl", source + "// mine\n");
    const ProcessResult refused = kernelscope({"patch", "out/scale", "--apply"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors, HasSubstr("has changed since the capture"));
    EXPECT_EQ(folder.read("src/filter.cl"), source + "// mine\n");
    EXPECT_EQ(folder.read("headers/base.h"), "#define BASE 3\n");
}

} // namespace
} // namespace ks::test
