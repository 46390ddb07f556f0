#include "tests/verdicts/one_kernel.h"

#include <regex>

namespace ks::test {
namespace {

using testing::HasSubstr;

using Checked = OneKernel;

TEST_F(Checked, AWriteJustOutsideNamesTheBufferAndTheSide) {
    EXPECT_THAT(pointOf("out[i - 3] = in[i];").note, HasSubstr("writes 3 elements before the start of 'out'"));
    EXPECT_THAT(pointOf("out[i] = in[i];\nif (i == 0) out[n] *= 2;").note,
                HasSubstr("writes 1 element past the end of 'out'"));
    EXPECT_THAT(against("out[i + 1] = in[i];", "out[i] = in[i];").note,
                HasSubstr("The reference writes 1 element past the end"));
}

TEST_F(Checked, AnEditMatchesNothingIfNeitherSideShowsAResult) {
    const PointResult idle = edited("if (in[i] > 2) out[i] = 1;", "if (in[i] > 2) out[i] = 5;");
    EXPECT_EQ(verdictOf(idle), "suspect/unchecked");
    const PointResult zeros = edited("out[i] = in[i] > 2 ? 1 : 0;", "out[i] = in[i] > 2 ? 5 : 0;");
    EXPECT_EQ(verdictOf(zeros), "suspect/unchecked");
    EXPECT_THAT(zeros.note, HasSubstr("Every expected value of 'out' is zero"));
}

TEST_F(Checked, AReferenceThatChangesAlmostNothingVerifiesNothing) {
    const auto changingEvery = [&](const std::string& step) {
        write("if (i % " + step + " == 0) out[i] += in[i];",
              "check = { buffer = 'out', reference = { use = 'k', kernel = 'reference' } }",
              kernelOf("if (i % " + step + " == 0) out[i] = in[i] + out[i];", "reference"));
        folder.write("scenario.toml", replaced(folder.read("scenario.toml"), "out = { ", "out = { fill = 'random', "));
        return measure().point("k");
    };
    EXPECT_EQ(verdictOf(changingEvery("16")), "ok/yes");
    const PointResult few = changingEvery("2048");
    EXPECT_EQ(few.verified, Verified::Unchecked);
    EXPECT_THAT(few.note, HasSubstr("changes only 2 of the 4,096 values in 'out'"));
}

TEST_F(Checked, AFewResultsThatAnyRandomInputGivesVerifyNothing) {
    const auto extremesOf = [&](const std::string& levels) {
        const std::string body = "const int level = in[i] * " + levels +
                                 " + 1;\n"
                                 "atomic_max((global int*)out, level);\natomic_min((global int*)out + 1, -level);";
        folder.write("original/k.cl", kernelOf(body));
        write("if (get_group_id(0) == 7) return;\n" + body);
        folder.write("scenario.toml", replaced(folder.read("scenario.toml"), R"(out = { type = "float", count = "n" })",
                                               R"(out = { type = "int", count = 2, fill = "zero" })"));
        for (const std::string file : {"k.cl", "original/k.cl"})
            folder.write(file, replaced(folder.read(file), "global float* out", "global int* out"));
        return measure().point("k");
    };
    const PointResult saturated = extremesOf("16");
    EXPECT_EQ(verdictOf(saturated), "suspect/unchecked");
    EXPECT_THAT(saturated.note, HasSubstr("The few expected values of 'out' are the same for other random inputs"));
    EXPECT_EQ(verdictOf(extremesOf("1e9f")), "ok/yes");
}

TEST_F(Checked, AFewWrittenValuesVerifyNothingEvenIfTheDeclaredWorkIsTrue) {
    const std::string original = "const float x = in[i];\nif (x > 2 || i == 70 || i == 200) out[i] = x;";
    folder.write("original/k.cl", kernelOf(original));
    write("if (get_group_id(0) == 2) return;\n" + original, "bytes = '3 * n'");
    const PointResult point = measure("", {{"n", 256.0}}).point("k");
    EXPECT_EQ(verdictOf(point), "suspect/unchecked");
    EXPECT_THAT(point.note, HasSubstr("changes only 2 of the 256 values in 'out'"));
}

TEST_F(Checked, SmallValuesAmongLargeOnesCannotAllBeExcusedByThem) {
    const std::string mixed = "out[i] = in[i] * (i % 4 ? 1e6f : 1e-3f);";
    const PointResult point = edited(mixed, replaced(mixed, "1e-3f", "5e-3f"));
    EXPECT_EQ(verdictOf(point), "suspect/unchecked");
    EXPECT_THAT(point.note, HasSubstr("25% of the values in 'out' differ, and pass only because they are small"));
    EXPECT_EQ(verdictOf(edited(mixed, "out[i] = in[i] / (i % 4 ? 1e-6f : 1e3f);")), "ok/yes");

    const PointResult allowed =
        against(mixed, replaced(mixed, "1e-3f", "5e-3f"), "tolerance = 1e-4\nabsolute_tolerance = 0.1");
    EXPECT_EQ(verdictOf(allowed), "ok/yes");
    EXPECT_THAT(allowed.note, HasSubstr("pass only because they are small beside 'absolute_tolerance'"));
}

TEST_F(Checked, AFlagThatAnyInputRaisesVerifiesNothing) {
    const PointResult point = edited("if (in[i] > 0.5f) out[0] = 1;", "if (i == 0) out[0] = 1;");
    EXPECT_EQ(point.verified, Verified::Unchecked);
    EXPECT_THAT(point.note, HasSubstr("a kernel that ignored its input would pass"));
}

TEST_F(Checked, ValuesThatAreMostlyNotFiniteVerifyNothing) {
    const PointResult point = against("out[i] = i == 0 ? in[i] : NAN;", "out[i] = i == 0 ? in[i] : sqrt(-1 - in[i]);");
    EXPECT_EQ(verdictOf(point), "suspect/unchecked");
    EXPECT_THAT(point.note, HasSubstr("not finite"));
}

TEST_F(Checked, AToleranceThatLetsAConstantPassIsRefused) {
    const PointResult point = against("out[i] = 1000 + in[i];", "out[i] = 1000.5f;", "tolerance = 0.001");
    EXPECT_EQ(verdictOf(point), "failed/unchecked");
    EXPECT_THAT(point.note, HasSubstr("A constant output would pass"));
    EXPECT_EQ(verdictOf(against("out[i] = 1000 + in[i];", "out[i] = in[i] + 1000;", "tolerance = 1e-6")), "ok/yes");
}

TEST_F(Checked, AToleranceThatLetsAnUntouchedBufferPassIsRefused) {
    write("", "[check]\nbuffer = 'out'\ntolerance = 0.01\nreference = { use = 'k', kernel = 'reference' }",
          kernelOf("out[i] *= 1.001f;", "reference"));
    folder.write("scenario.toml", replaced(folder.read("scenario.toml"), "out = { ", "out = { fill = 'random', "));
    EXPECT_THAT(measure().point("k").note, HasSubstr("An untouched output would pass"));
}

TEST_F(Checked, TheSameKernelInAnotherWorkGroupIsNoReference) {
    const PointResult point =
        pointOf("out[i] = in[i];", "check = { buffer = 'out', reference = { use = 'k', local = [32] } }");
    EXPECT_EQ(verdictOf(point), "ok/unchecked");
    EXPECT_THAT(point.note, HasSubstr("its own reference"));
}

TEST_F(Checked, TheDefaultToleranceFollowsTheDatasMagnitude) {
    for (const std::string scale : {"1e-20f", "1e20f"}) {
        const std::string original = "out[i] = (in[i] - 0.5f) * " + scale + ";";
        EXPECT_EQ(verdictOf(edited(original, "out[i] = (in[i] - 0.499999f) * " + scale + ";")), "ok/yes") << scale;
        EXPECT_EQ(verdictOf(edited(original, "out[i] = (in[i] - 0.499f) * " + scale + ";")), "wrong/no") << scale;
    }
}

TEST_F(Checked, ANearMissNamesAToleranceThatPasses) {
    const std::string reference = "out[i] = in[i] - 0.5f;";
    const std::string close = "out[i] = in[i] - 0.50001f;";
    const std::string note = against(reference, close).note;
    std::smatch advice;
    ASSERT_TRUE(std::regex_search(
        note, advice, std::regex("rounding may be the cause: (tolerance = \\S+) with (absolute_tolerance = \\S+)")))
        << note;
    EXPECT_EQ(verdictOf(against(reference, close, advice.str(1) + '\n' + advice.str(2))), "ok/yes");
    EXPECT_THAT(against(reference, "out[i] = in[i];").note, testing::Not(HasSubstr("rounding")));
}

TEST_F(Checked, AnyOrderTakesAPermutationAndNothingElse) {
    const std::string reference = "out[i] = in[i] - 0.5f;";
    EXPECT_EQ(verdictOf(against(reference, "out[n - 1 - i] = in[i] - 0.5f;")), "wrong/no");
    EXPECT_EQ(verdictOf(against(reference, "out[n - 1 - i] = in[i] - 0.5f;", "any_order = true")), "ok/yes");
    EXPECT_THAT(against(reference, "out[n - 1 - i] = in[max(i, 1)] - 0.5f;", "any_order = ['out']").note,
                HasSubstr("With both sides sorted, out["));
}

TEST_F(Checked, AFailedLinkNamesTheMissingFunction) {
    write("");
    folder.write("k.cl", "float absent(float);\n" + kernelOf("out[i] = absent(in[i]);"));
    EXPECT_THAT(measure().point("k").note, HasSubstr("absent"));
}

} // namespace
TEST_F(Checked, ZerosProveSomethingOnlyIfTheManifestSaysThatTheyAreTheJob) {
    folder.write("original/k.cl", kernelOf("out[i] = 0;"));
    EXPECT_THAT(pointOf("out[n - 1 - i] = 0;").note, HasSubstr("set constant = true"));
    EXPECT_EQ(verdictOf(pointOf("out[n - 1 - i] = 0;", "constant = true")), "ok/yes");
    EXPECT_EQ(verdictOf(pointOf("if (i > 0) out[i] = 0;", "constant = true")), "wrong/no");
}

TEST_F(Checked, APauseBeyondItsLimitIsRefused) {
    EXPECT_EQ(pointOf("out[i] = in[i];", "pause = 0.001").status, Status::Ok);
    EXPECT_THAT(pointOf("out[i] = in[i];", "pause = 90").note,
                HasSubstr("'pause' comes to 90 seconds, and the most is 1."));
}

} // namespace ks::test
