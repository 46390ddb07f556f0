#include "core/explain/diagnose.h"
#include "core/explain/tweaks.h"
#include "core/model/text.h"
#include "core/scenario/manifest_tweak.h"
#include "tests/explain/explained.h"

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Explained, EachPlantedCauseComesFirstOnItsLine) {
    const ScenarioPtr pairs = openScenario(casePath("slow"));
    const std::vector<std::string> lines = split(pairs->files.at("slow.cl"), '\n');
    for (const Variant& variant : pairs->variants) {
        // Memory hides this one's conflicts on a card for desktops.
        if (variant.info.help.empty() || variant.info.name == "turn")
            continue;
        const auto planted = std::ranges::find_if(
            lines, [&](const std::string& line) { return line.ends_with("planted: " + variant.info.name); });
        const std::string place = planted == lines.end() ? "" : ':' + std::to_string(planted - lines.begin() + 1);
        EXPECT_THAT(causesOf(explain(pairs, variant.info.name, Vendor::Nvidia, {})),
                    StartsWith(variant.info.help + place + ' '));
    }
}

TEST_F(Explained, AStreamingKernelGetsNoAdvice) {
    const Diagnosis diagnosis = likeGpu("out[i] = 2 * in[i] + 1;");
    EXPECT_EQ(causesOf(diagnosis), "memory-bound");
    EXPECT_THAT(diagnosis.summary, HasSubstr("near the limit"));
    EXPECT_EQ(causesOf(likeGpu("out[i] = in[(i + 1) % n] + (i % 2 ? 1 : in[i]);")), "memory-bound");
}

TEST_F(Explained, ACauseThatTheWorstHidesComesLaterWithNoGain) {
    const Diagnosis diagnosis =
        likeGpu("float x = in[16 * i % n];\nfor (int j = 0; j < 64; ++j) x = 0.9 * x + 0.1;\nout[i] = x;");
    ASSERT_THAT(causesOf(diagnosis), StartsWith("double-precision:4 scattered-access:3"));
    EXPECT_FALSE(diagnosis.causes[1].gain);
    EXPECT_EQ(std::ranges::max(diagnosis.lines, {}, &LineShare::share).where.line, 4);
}

TEST_F(Explained, ALaunchThatIsMostlyIdleIsToldSo) {
    EXPECT_THAT(likeGpu("if (i < 16) out[i] = in[i];").causes.at(0).seen,
                HasSubstr("nearly all of the launch is idle"));
}

TEST_F(Explained, ASumThatIsKeptInABufferIsFound) {
    const Diagnosis diagnosis = likeGpu("out[i] = 0;\nfor (int j = 0; j < 200; ++j) out[i] += in[j];");
    ASSERT_THAT(causesOf(diagnosis), StartsWith("repeated-loads:4"));
    EXPECT_THAT(diagnosis.causes[0].advice, HasSubstr("private variable"));
}

TEST_F(Explained, EachStepOfTheMatrixProductRemovesACause) {
    const auto diagnosisOf = [&](const std::string& variant) {
        const Settings large{{"size", 4096.0}, {"tile_m", 128.0}, {"tile_n", 128.0}};
        return explain(openScenario("matmul"), variant, Vendor::Nvidia, large);
    };
    EXPECT_THAT(causesOf(diagnosisOf("naive")), StartsWith("repeated-loads:10 "));
    const Diagnosis tiled = diagnosisOf("tiled");
    ASSERT_THAT(causesOf(tiled), StartsWith("repeated-loads:28 "));
    EXPECT_THAT(tiled.causes[0].seen, HasSubstr("local memory 16 times, and needs 2 words"));
    EXPECT_EQ(causesOf(diagnosisOf("blocked")), "compute-bound");
    EXPECT_EQ(causesOf(diagnosisOf("pipelined")), "compute-bound");
}

TEST_F(Explained, TheOptionForSingleConstantsIsHonoured) {
    write("float x = in[i];\nfor (int j = 0; j < 64; ++j) x = .9 * x + 1e-1 * M_PI + 0x1p-3 + 0xE;\nout[i] = x;",
          "options = '-cl-single-precision-constant'");
    const Diagnosis diagnosis = explain(openScenario(folder.path()), "k", Vendor::Nvidia, {{"n", 0x1p24}});
    EXPECT_EQ(causesOf(diagnosis), "memory-bound") << joined(diagnosis.notes);
}

TEST_F(Explained, AnArrayWithFixedIndicesStaysInRegisters) {
    const std::string body = "float own[16];\nfor (int j = 0; j < 16; ++j) own[j] = in[i] * j;\nfloat sum = 0;\nfor "
                             "(int j = 0; j < 16; ++j) sum += own[INDEX];\nout[i] = sum;";
    EXPECT_EQ(causesOf(likeGpu(replaced(body, "INDEX", "15 - j"))), "memory-bound");
    EXPECT_THAT(causesOf(likeGpu(replaced(body, "INDEX", "(i + j) % 16"))), StartsWith("private-memory:6"));
}

TEST_F(Explained, AKernelThatCannotBeSimulatedKeepsItsTimeAndGetsTheReason) {
    write("__builtin_prefetch(in + i);\nout[i] = in[i];", "flops = 'n'");
    const Diagnosis diagnosis = explain(openScenario(folder.path()), "k", std::nullopt, {{"n", 0x1p20}});
    EXPECT_EQ(causesOf(diagnosis), "unexplained compute-bound");
    EXPECT_THAT(diagnosis.causes.at(0).seen, HasSubstr("The simulator cannot run 'k'"));
    EXPECT_THAT(diagnosis.summary, HasSubstr("It reaches"));
}

TEST_F(Explained, ALaunchThatTurnsOutTooLongIsTimedRoughly) {
    // The model knows nothing of this kernel, and no CPU gets through its chain of divisions in a millisecond.
    write("__builtin_prefetch(in + i);\nfloat x = in[i];\nfor (int j = 0; j < 4000000; ++j) x = 1 / (x + 1);\nout[i] = "
          "x + i;");
    folder.write("scenario.toml", replaced(folder.read("scenario.toml"), "local = [64]", "local = [1]"));
    ExplainRequest request{quickSweep(openScenario(folder.path()), device, {{"n", 1.0}}).setup, {"k"}};
    request.longestSeconds = 5e-4;
    const Outcome outcome = drive(engine, request);
    EXPECT_EQ(outcome.point("k").samples.size(), 1);
    EXPECT_THAT(outcome.run.diagnoses.at(0).notes, testing::Contains(HasSubstr("its time is rough")));
}

TEST_F(Explained, AWrongKernelIsNotExplained) {
    const Diagnosis diagnosis = onCpu("out[i + 1] = in[16 * i % n];", 4096);
    EXPECT_EQ(causesOf(diagnosis), "");
    EXPECT_THAT(diagnosis.summary, HasSubstr("Its status is wrong"));
}

TEST_F(Explained, AChangeThatAltersTheOutputIsNoRemedy) {
    const Diagnosis diagnosis =
        onCpu("float x = in[i];\nfor (int j = 0; j < 32; ++j) x = (x + 1e9) - 1e9;\nout[i] = x;");
    EXPECT_THAT(diagnosis.notes,
                testing::Contains(HasSubstr("With -cl-single-precision-constant the output is not the same")));
    for (const Cause& cause : diagnosis.causes)
        EXPECT_NE(cause.measuredWith.value_or(Tweak{}).option, singleConstantsOption);
}

/// A kernel that only multiplies in double precision, on a card that is slow at that.
Evidence doublesOnly() {
    LaunchCosts costs{.groupItems = 256,
                      .accesses = {{.counts = {1, 128, 4, 4, 1, 1, 128, 128}, .laneBytes = 4}},
                      .lines = {{{"k.cl", 7}, {1e8, 1e8, 0, 3.2e9, 3.2e9}}}};
    return {typicalGpuOf(Vendor::Nvidia),
            {{.launch = {.global = {1 << 24}, .local = {256}}, .groupItems = 256, .costs = costs}}};
}

std::vector<Cause> causesFrom(const Evidence& evidence) {
    Diagnosis diagnosis;
    diagnose(evidence, diagnosis);
    return diagnosis.causes;
}

TEST(Diagnosing, ATrialTakesThePlaceOfAnEstimateOrRefutesIt) {
    Evidence evidence = doublesOnly();
    EXPECT_GT(causesFrom(evidence).at(0).gain, 30);
    evidence.trials = {{{std::string(singleConstantsOption)}, 12}, {{.local = {128}}, 1.2}, {{.local = {64}}, 1.3}};
    const std::vector<Cause> causes = causesFrom(evidence);
    ASSERT_EQ(causes.size(), 3);
    EXPECT_EQ(causes[0].describeGain(), "12× faster, measured");
    EXPECT_THAT(causes[1].measuredWith.value().local, testing::ElementsAre(64));
    evidence.trials = {{{std::string(singleConstantsOption)}, 1}};
    EXPECT_EQ(causesFrom(evidence).at(0).kind, Cause::Kind::Unexplained);
}

TEST(Diagnosing, RereadsThatSaturateLocalMemoryAreACauseAndNotALimit) {
    const auto causesWith = [](double wordsPerMultiplyAdd) {
        constexpr double requests = 1e9;
        const auto accessOf = [](AccessKind kind, double count) {
            AccessCosts access{.counts = {count, 128 * count, 4 * count, 4 * count, count, count}, .laneBytes = 4};
            access.space = MemorySpace::Local;
            access.kind = kind;
            return access;
        };
        const double multiplyAdds = requests / wordsPerMultiplyAdd;
        Evidence evidence = doublesOnly();
        evidence.launches[0].costs->accesses = {accessOf(AccessKind::Load, requests),
                                                accessOf(AccessKind::Store, requests / 64)};
        evidence.launches[0].costs->lines = {{{"k.cl", 7}, {multiplyAdds, 0, 0, 64 * multiplyAdds}}};
        evidence.seconds = 128 * requests / (0.9 * evidence.target.localBytesPerSecond);
        return causesFrom(evidence);
    };
    EXPECT_EQ(causesWith(2).at(0).kind, Cause::Kind::RepeatedLoads);
    EXPECT_THAT(causesWith(0.9).at(0).seen, HasSubstr("91% of the local memory peak"));
}

TEST(Diagnosing, TheClockOverrulesTheModel) {
    Evidence evidence = doublesOnly();
    evidence.work.flops = 3.2e9;
    evidence.seconds = 3.2e9 / (0.9 * evidence.target.flopsPerSecond);
    EXPECT_EQ(causesFrom(evidence).size(), 1) << "near its limit";
    evidence.seconds = *evidence.seconds * 3;
    EXPECT_LE(causesFrom(evidence).at(0).gain, 3 / 0.9 + 1e-9) << "no gain leads past the peak";
}

std::string summaryAt(double shareOfPeak) {
    Evidence evidence = doublesOnly();
    evidence.work.flops = 3.2e9;
    evidence.seconds = 3.2e9 / (shareOfPeak * evidence.target.flopsPerSecond);
    Diagnosis diagnosis;
    diagnose(evidence, diagnosis);
    return diagnosis.summary;
}

TEST(Diagnosing, NoLimitIsNamedForAKernelThatIsFarFromBoth) {
    EXPECT_THAT(summaryAt(0.01), HasSubstr("It is far from the limits"));
    EXPECT_THAT(summaryAt(0.2), HasSubstr("Its limit is arithmetic"));
}

TEST(Diagnosing, OnlyAWideLeadOverThePeakIsBlamedOnTheCompilerAlone) {
    EXPECT_THAT(summaryAt(2),
                testing::AllOf(HasSubstr("200% of the FP32 peak"), HasSubstr("while the device was busy")));
    EXPECT_THAT(summaryAt(40), HasSubstr("so the compiler has removed much"));
}

TEST(Diagnosing, TheDriversRegistersAndSpillsCountWithoutTheSimulator) {
    Evidence evidence = doublesOnly();
    evidence.launches[0].costs.reset();
    evidence.launches[0].compiled = {255, 400, 400};
    const std::vector<Cause> causes = causesFrom(evidence);
    ASSERT_EQ(causes.size(), 2);
    EXPECT_EQ(causes[0].value, 400);
    EXPECT_THAT(causes[1].seen, HasSubstr("255 registers"));
}

TEST(Tweaking, ChangesOneKeyOfOneVariantAndNoOtherByte) {
    const std::string head = "\xEF\xBB\xBFlaunches.a = { options = '-I lib' } # \xC2\xA9\r\n[[variants]]\r\nname = "
                             "\"x\"\r\n[[variants]]\r\n";
    EXPECT_EQ(withTweak(head + "name = 'y' # mine\r\nuse = 'a'\r\n", "y", {"-cl-mad-enable"}),
              head + "name = 'y' # mine\r\noptions = '-I lib -cl-mad-enable'\r\nuse = 'a'\r\n");
    EXPECT_EQ(withTweak("variants = [{ help = '\xC3\xA4', local = ['g'], name = 'y' }]", "y", {.local = {32, 8}}),
              "variants = [{ help = '\xC3\xA4', local = [32, 8], name = 'y' }]");
    EXPECT_EQ(withTweak("variants = [{ name = 'y' }]", "y", {.local = {64}}),
              "variants = [{ name = 'y', local = [64] }]");
    EXPECT_THROW(withTweak("variants = [{ name = 'y', steps = [] }]", "y", {.local = {64}}), ProblemError);
}

TEST_F(Explained, AWorkGroupThatIsAParameterIsSetAndNotEdited) {
    write("", "local = ['per']");
    EXPECT_EQ(settingsFor({.local = {128}}, *openScenario(folder.path()), "k"), (Settings{{"per", 128.0}}));
    write("");
    EXPECT_FALSE(settingsFor({.local = {128}}, *openScenario(folder.path()), "k"));
}

} // namespace
} // namespace ks::test
