#include "core/engine/repeat.h"
#include "core/report/comparison_text.h"
#include "core/report/regressions.h"
#include "core/scenario/parameters.h"
#include "tests/sharing/sample_runs.h"
#include "tests/support/child_process.h"
#include "tests/support/csv_reader.h"
#include "tests/support/engine_driver.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string_view> verdictsOf(const Comparison& comparison) {
    std::vector<std::string_view> verdicts;
    verdicts.reserve(comparison.pairs.size());
    for (const PointPair& pair : comparison.pairs)
        verdicts.push_back(toString(pair.speedUp.change));
    return verdicts;
}

TEST(Comparison, JudgesEachPointBeyondTheNoise) {
    const SavedRun before = madeRun("GPU", {{"steady", {4, 4, 4}}, {"noisy", {4}, 0.2}});
    const SavedRun after = madeRun("GPU", {{"steady", {2, 5, 4.04, 4}}, {"noisy", {5}, 0.2}});
    const Comparison comparison = compareRuns(before, after, matchingFor(before.run, after.run));
    EXPECT_THAT(verdictsOf(comparison), ElementsAre("faster", "slower", "same", "unknown"));
    const Estimate gain = comparison.pairs[0].speedUp.ratio.value();
    EXPECT_DOUBLE_EQ(gain.median, 2);
    EXPECT_NEAR(gain.low, 2 * 0.999 / 1.001, 1e-12);
    EXPECT_NEAR(gain.high, 2 * 1.001 / 0.999, 1e-12);
    EXPECT_THAT(comparison.onlyAfter, ElementsAre(&after.run.points[3]));
    EXPECT_EQ(regressionsOf(comparison, before.run, after.run, 0.2).size(), 1);
    EXPECT_EQ(regressionsOf(comparison, before.run, after.run, 0.3).size(), 0);
}

TEST(Comparison, ComparesRatesWhereDevicesHaveTheirOwnSizes) {
    const SavedRun small = madeRun("CPU", {{"plain", {1, 1}}}, 1000);
    const SavedRun large = madeRun("GPU", {{"plain", {2, 4}}}, 8000);
    const Comparison comparison = compareRuns(small, large, matchingFor(small.run, large.run));
    ASSERT_EQ(comparison.pairs.size(), 2);
    EXPECT_DOUBLE_EQ(comparison.pairs[0].speedUp.ratio->median, 4);
    EXPECT_THAT(comparison.unequal, ElementsAre("size"));

    const SavedRun resized = madeRun("CPU", {{"plain", {2, 4}}}, 8000);
    EXPECT_TRUE(compareRuns(small, resized, matchingFor(small.run, resized.run)).pairs.empty());
}

TEST(Comparison, AnswersWhetherTheBestSettingCarriesOver) {
    const SavedRun gpu = madeRun("GPU", {{"packed", {2, 1, 4}}, {"cheat", {0.1}}});
    SavedRun cpu = madeRun("CPU", {{"packed", {40, 25, 10}}, {"cheat", {0.1}}});
    SavedRun flawed = gpu;
    flawed.run.experiment.variants[1].flawed = cpu.run.experiment.variants[1].flawed = true;
    EXPECT_THAT(
        portabilitySentences(compareRuns(flawed, cpu, Matching::SweptAndChoices), {flawed, "GPU"}, {cpu, "CPU"}),
        ElementsAre("The best setting on GPU is 'packed' with width 2. On CPU it reaches 40% of the best, 'packed' "
                    "with width 4.",
                    "The best setting on CPU is 'packed' with width 4. On GPU it reaches 25% of the best, 'packed' "
                    "with width 2."));
}

TEST(Comparison, TakesEachDevicesOwnPeak) {
    SavedRun saved = madeRun("GPU", {{"plain", {2}}});
    EXPECT_FALSE(shareOfPeak(saved, saved.run.points[0], Figure::Bandwidth));
    saved.profile = {.metrics = {{.name = "read", .value = 2000, .status = Status::Ok}}};
    EXPECT_DOUBLE_EQ(shareOfPeak(saved, saved.run.points[0], Figure::Bandwidth).value().median, 0.25);
}

TEST(CompareCommand, FailsOnlyForARegression) {
    const TemporaryFolder folder;
    const auto compare = [&](const SavedRun& after, const std::string& percent) {
        return kernelscope({"compare", folder.write("a.json", runJson(madeRun("GPU", {{"plain", {4, 4}}}))),
                            folder.write("b.json", runJson(after)), "--fail-if-slower", percent});
    };
    SavedRun after = madeRun("GPU", {{"plain", {4, 5, 9}}});
    const ProcessResult slower = compare(after, "20");
    EXPECT_EQ(slower.status, 1);
    EXPECT_THAT(slower.output, HasSubstr("1 slower, 1 same, 1 unmatched."));
    EXPECT_THAT(slower.output, HasSubstr("unmatched, only in B: plain  width = 4"));
    EXPECT_THAT(slower.output, HasSubstr("Regression: plain with width 2: speed-up 0.80×"));
    EXPECT_EQ(compare(after, "30%").status, 0);
    EXPECT_EQ(compare(after, "-1").status, 2);

    after.run.points[0].status = Status::Wrong;
    EXPECT_THAT(compare(after, "30").output, HasSubstr("Regression: plain with width 1: now wrong."));
    const ProcessResult apart = compare(madeRun("GPU", {{"other", {4, 4}}}), "5");
    EXPECT_EQ(apart.status, 2);
    EXPECT_THAT(apart.errors, HasSubstr("No point has a figure in both runs"));
}

TEST(Comparison, FailsTheGateForWhatIsLostAndCallsNoiseUnknown) {
    const SavedRun before = madeRun("GPU", {{"plain", {4, 4}}, {"packed", {2, 2}}});
    const auto regressionsAfter = [&](const std::function<void(ks::Run&)>& change) {
        SavedRun after = before;
        change(after.run);
        return regressionsOf(compareRuns(before, after, Matching::EverySetting), before.run, after.run, 0.1);
    };
    EXPECT_THAT(regressionsAfter([](ks::Run&) {}), testing::IsEmpty());
    EXPECT_THAT(regressionsAfter([](ks::Run& run) { run.points.pop_back(); }),
                ElementsAre("packed with width 2: missing"));
    EXPECT_THAT(regressionsAfter([](ks::Run& run) { run.points[0].verified = Verified::Unchecked; }),
                ElementsAre("plain with width 1: no longer verified"));
    EXPECT_THAT(regressionsAfter([](ks::Run& run) {
                    run.points.push_back({"plain", {{"width", 8.0}}, Status::Wrong});
                }),
                ElementsAre("plain with width 8: now wrong"));
    EXPECT_THAT(regressionsAfter([](ks::Run& run) { run.experiment.id = run.experiment.title = "other"; }),
                ElementsAre(HasSubstr("B is a run of 'other'")));

    // A narrow interval from samples that scatter widely says little about another run.
    SavedRun noisy = before;
    noisy.run.points[0].time = {5, 4.9, 5.1};
    noisy.run.points[0].samples = {{3, 3}, {3.5, 3.5}, {5, 5}, {5, 5}, {7, 7}, {9, 9}};
    EXPECT_EQ(compareRuns(before, noisy, Matching::EverySetting).pairs[0].speedUp.change, Change::Unknown);
}

TEST(CompareCommand, AllowsForACpusSpeedChangingBetweenRuns) {
    const TemporaryFolder folder;
    const auto compare = [&](const std::string& device, double before, double after) {
        return kernelscope({"compare", folder.write("a.json", runJson(madeRun(device, {{"plain", {before}}}))),
                            folder.write("b.json", runJson(madeRun(device, {{"plain", {after}}}))), "--fail-if-slower",
                            "10"});
    };
    const ProcessResult steady = compare("CPU", 4.4, 5);
    EXPECT_EQ(steady.status, 0);
    EXPECT_THAT(steady.output, HasSubstr("1 unknown."));
    EXPECT_THAT(steady.errors, HasSubstr("Noise leaves open"));
    EXPECT_EQ(compare("CPU", 0.191, 0.257).status, 1);
    EXPECT_EQ(compare("GPU", 4.4, 5).status, 1);
    EXPECT_THAT(compare("GPU", 5, 5).errors, Not(HasSubstr("Noise leaves open")));
}

TEST(ReportCommand, NeedsNoDeviceAndKeepsTextAsText) {
    const TemporaryFolder folder;
    const ScopedVariable noPlatform("OCL_ICD_VENDORS", folder.path("none"));
    const std::string markup = R"(</pre><script>alert("x")</script>%1)";
    SavedRun saved = madeRun(markup, {{markup, {1, 2}}});
    saved.run.experiment.title = saved.run.experiment.question = saved.run.device.driver = markup;
    saved.run.experiment.parameters[0].label = saved.run.points[0].note = saved.run.files[markup] = markup;
    const std::string odd = folder.write("odd.json", runJson(saved));
    ASSERT_EQ(kernelscope({"report", odd, odd, versionOnePath(), "--html", folder.path("report.html")}).status, 0);

    const std::string page = folder.read("report.html");
    EXPECT_THAT(page, HasSubstr("<h2>&lt;/pre&gt;&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt;%1</h2>"));
    EXPECT_THAT(page, HasSubstr("kernel void saxpy"));
    EXPECT_THAT(page, HasSubstr("it is the best too"));
    EXPECT_THAT(page, HasSubstr("src=\"data:image/svg+xml;base64,"));
    for (const char* foreign : {"<script", "href=", "src=\"http", "url("})
        EXPECT_THAT(page, Not(HasSubstr(foreign)));

    EXPECT_EQ(kernelscope({"report", odd, "--html", odd}).status, 2);
    EXPECT_EQ(folder.read("odd.json"), runJson(saved));
}

TEST(RunCommand, MeasuresASavedRunAgainFromItsOwnSources) {
    const ProcessResult again = kernelscope({"run", versionOnePath(), "--csv", "-"});
    ASSERT_EQ(again.status, 0) << again.errors;
    EXPECT_THAT(csvColumn(again.output, "n"), ElementsAre("4096", "4096", "65536", "65536"));
    EXPECT_THAT(csvColumn(again.output, "verified"), testing::Each("yes"));

    const ProcessResult narrowed =
        kernelscope({"run", versionOnePath(), "--variant", "float4", "--set", "n=1024", "--csv", "-"});
    EXPECT_THAT(csvColumn(narrowed.output, "n"), ElementsAre("1024"));
}

TEST(Repeat, LetsOnlyUntouchedDefaultsFollowAnotherDevice) {
    const ScenarioPtr scenario = openScenario("gather");
    const DeviceInfo first = imaginaryDevice();
    ks::Run run{.experiment = describeExperiment(*scenario, first), .device = first, .swept = {"block_bytes"}};
    const Settings settings = completeSettings(*scenario, first, {{"group", 64.0}});
    run.points.push_back({.variant = "tuned", .settings = settings});
    EXPECT_THAT(repeatRequest(scenario, run, first).listed, ElementsAre(settings));

    const SweepRequest elsewhere = repeatRequest(scenario, run, {.name = "Another"});
    EXPECT_THAT(elsewhere.listed, ElementsAre(Settings{{"block_bytes", 256.0}, {"group", 64.0}}));
    EXPECT_THAT(elsewhere.variants, ElementsAre("tuned"));
}

} // namespace
} // namespace ks::test
