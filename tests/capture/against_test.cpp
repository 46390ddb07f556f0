#include "core/model/stopping_rule.h"
#include "tests/capture/capture_fixture.h"

#include <cmath>
#include <random>

namespace ks::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(SpeedUp, IsTheSameOnlyWithinANarrowInterval) {
    EXPECT_EQ(changeOf({1.01, 0.98, 1.04}), Change::Same);
    EXPECT_EQ(changeOf({1.01, 0.7, 1.4}), Change::Unknown);
    EXPECT_EQ(changeOf({0.74, 0.5, 1.02}), Change::Unknown);
    EXPECT_EQ(changeOf({0.74, 0.5, 0.98}), Change::Slower);
    EXPECT_EQ(changeOf({1.1, 1.05, 1.15}), Change::Faster);
    EXPECT_FALSE(isSlowerThan({0.74, 0.5, 0.98}, 0.1));
    EXPECT_TRUE(isSlowerThan({0.74, 0.5, 0.9}, 0.1));
    EXPECT_FALSE(isSlowerThan({0.92, 0.91, 0.93}, 0.1));
    EXPECT_TRUE(mayBeSlowerThan({0.95, 0.9, 1}, 0.1));
    EXPECT_FALSE(mayBeSlowerThan({0.92, 0.91, 0.93}, 0.1));
}

/// The machine's speed wanders over a factor of four, and each turn has its own noise too.
Estimate sampleInTurns(double work, unsigned seed) {
    std::mt19937 random(seed);
    std::lognormal_distribution<double> noise(0, 0.2);
    const SamplingRule rule{.pairSeconds = 6, .pairTolerance = 0.1};
    std::array<Series, 2> pair;
    for (double turn = 0; turn == 0 || !isPairSettled(pair[0], pair[1], rule); ++turn) {
        for (Series& series : pair) {
            const double seconds =
                0.005 * std::exp2(std::sin(turn / 10)) * noise(random) * (&series == pair.data() ? work : 1);
            series.seconds.push_back(series.turnSeconds.emplace_back(seconds));
            series.spentSeconds += seconds;
            ++series.turns;
        }
    }
    return pairedRatio(pair[1].turnSeconds, pair[0].turnSeconds);
}

TEST(SpeedUp, ShowsThroughDriftWhenSampledInTurns) {
    for (unsigned seed = 0; seed < 50; ++seed) {
        EXPECT_FALSE(isSlowerThan(sampleInTurns(1, seed), 0.1)) << seed;
        EXPECT_TRUE(isSlowerThan(sampleInTurns(4.0 / 3, seed), 0.1)) << seed;
    }
}

/// Forms that differ in work do so a hundredfold, which no load on the machine can hide.
class RunAgainst : public Capture {
protected:
    void write(const std::string& name, int steps, const std::string& from = "format",
               const std::string& to = "format") const {
        folder.write(name + "/k.cl",
                     "kernel void k(global uint* out) { uint x = get_global_id(0);\n"
                     "for (int i = 0; i < " +
                         std::to_string(steps) +
                         "; ++i) x = (x ^ x >> 3) * 5;\n"
                         "out[get_global_id(0)] = get_global_id(0) + (x == 0xFFFFFFFF && get_global_id(0) == 0); }");
        folder.write(name + "/scenario.toml", replaced(R"(format = 1
parameters.n.values = [256, 512]
buffers.out = { type = "uint", count = "n" }
variants = [{ name = "k", source = "k.cl", kernel = "k", args = ["out"], global = ["n"], local = [1] }]
check = { buffer = "out", expect = "iota" }
)",
                                                       from, to));
    }

    static ProcessResult gate(const std::string& name, const std::string& other) {
        return kernelscope(
            {"run", name, "--against", other, "--fail-if-slower", "300", "--point-budget", "0.02", "--csv", "-"});
    }
};

TEST_F(RunAgainst, GivesTheSpeedUpOverAFolderOrASavedRunAndFailsTheSlowerOne) {
    write("quick", 10);
    write("slow", 4000);
    const ProcessResult faster = gate("quick", "slow");
    EXPECT_EQ(faster.status, 0) << faster.errors;
    EXPECT_THAT(faster.output, HasSubstr("flop_per_s,note,speedup,speedup_low,speedup_high,verdict\r\n"));
    EXPECT_THAT(csvColumn(faster.output, "verdict"), ElementsAre("faster", "faster"));

    kernelscope({"run", "quick", "--point-budget", "0.01", "--json", "quick.json"});
    std::filesystem::remove_all("quick");
    const ProcessResult slower = gate("slow", "quick.json");
    EXPECT_EQ(slower.status, 1);
    EXPECT_THAT(csvColumn(slower.output, "verdict"), ElementsAre("slower", "slower"));
    EXPECT_THAT(slower.errors, HasSubstr("Regression: k with n = 256: speed-up"));
    EXPECT_EQ(kernelscope({"run", "slow", "--against", "quick.json", "--point-budget", "0.01"}).status, 0);
}

TEST_F(RunAgainst, FailsForAPointThatIsWrongMissingOrNoLongerVerified) {
    write("before", 10);
    const auto faultAfter = [&](const std::string& from, const std::string& to) {
        write("after", 10, from, to);
        ProcessResult result = gate("after", "before");
        EXPECT_EQ(result.status, 1) << to;
        return result;
    };
    const ProcessResult wrong = faultAfter("\"iota\"", "7");
    EXPECT_THAT(wrong.errors, HasSubstr("now wrong"));
    EXPECT_THAT(csvColumn(wrong.output, "verdict"), Each("unknown"));
    EXPECT_THAT(csvColumn(wrong.output, "speedup"), Each(""));
    EXPECT_THAT(faultAfter("check =", "# check =").errors, HasSubstr("no longer verified"));
    EXPECT_THAT(faultAfter("256, 512", "256").errors, HasSubstr("n = 512: missing"));
    EXPECT_THAT(faultAfter("name = \"k\"", "name = \"renamed\"").errors, HasSubstr("the variant 'k': missing"));
    EXPECT_THAT(faultAfter("local = [1]", "local = [512]").errors, HasSubstr("now skipped"));
}

TEST_F(RunAgainst, PutsTheGainOverTheOriginalInTheHeadlineAndInTheSavedRun) {
    write("mine", 10);
    EXPECT_THAT(gate("mine", "original").errors, HasSubstr("has no original"));
    write("mine/original", 4000);
    const ProcessResult run =
        kernelscope({"run", "mine", "--against", "original", "--point-budget", "0.02", "--json", "run.json"});
    EXPECT_THAT(run.output,
                testing::ContainsRegex("Here 'k' with n = 256 is [0-9.,]+× faster than the original \\(.+ to .+\\)"));
    kernelscope({"report", "run.json", "--html", "report.html"});
    EXPECT_THAT(folder.read("report.html"), HasSubstr("faster than the original"));
    EXPECT_EQ(kernelscope({"run", "mine", "--fail-if-slower", "5"}).status, 2);
}

TEST_F(RunAgainst, ShowsTimeByKernelOnlyForAVariantOfSeveralKernels) {
    write("two", 10, R"(name = "k", source = "k.cl", kernel = "k", args = ["out"], global = ["n"], local = [1] })",
          R"(name = "k", steps = [{ source = "k.cl", kernel = "k", args = ["out"], global = ["n"] }, )"
          R"({ source = "k.cl", kernel = "again", args = ["out"], global = ["n"], repeat = 3 }] })");
    edit("two/k.cl", "kernel",
         "kernel void again(global uint* out) { out[get_global_id(0)] = get_global_id(0); }\nkernel");
    const std::string table = kernelscope({"run", "two", "--point-budget", "0.01"}).output;
    EXPECT_THAT(table, testing::ContainsRegex("kernel +launches +time +share\n"));
    EXPECT_THAT(table, testing::ContainsRegex("\nagain +3 "));
    write("one", 10);
    EXPECT_THAT(kernelscope({"run", "one", "--point-budget", "0.01"}).output,
                testing::Not(HasSubstr("Time by kernel")));
}

} // namespace
} // namespace ks::test
