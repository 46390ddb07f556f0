#include "tests/ui/window_fixture.h"

#include "ui/charts/detail_plots.h"
#include "ui/charts/profile_plots.h"
#include "ui/charts/result_plots.h"
#include "ui/models/results_model.h"

#include <QAbstractItemModelTester>

namespace ks::ui {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;

PointResult pointAt(double n, double seconds) {
    PointResult point{"only", {{"n", n}}, Status::Ok, Verified::Yes, {}, {1e6, 1e8}, {{seconds, 2 * seconds}}};
    point.summarise();
    return point;
}

Run runOf(int points) {
    Run run{.experiment = {.parameters = {{.name = "n"}}, .variants = {{"only"}}}, .swept = {"n"}};
    for (int n = 1; n <= points; ++n)
        run.points.push_back(pointAt(n, 1e-3));
    return run;
}

TEST(SweepPlot, ALongSweepIsThinnedButKeepsWhatStandsOut) {
    ks::Run run = runOf(10000);
    run.points[1234] = pointAt(1235, 9e-3);
    run.points[5000] = {"only", {{"n", 5001.0}}, Status::Crashed};
    run.points[7000].status = Status::Suspect;
    run.points[7000].note = "Too fast.";
    const Focus focus{"only", {{"n", 4321.0}}};
    const Plot plot = sweepPlot({.run = run, .focus = focus, .cursor = true}, Figure::Time);

    const std::vector<PlotPoint>& points = plot.curves.back().points;
    EXPECT_LT(points.size(), 700);
    for (const double kept : {1.0, 1235.0, 4321.0, 5001.0, 10000.0})
        EXPECT_THAT(points, Contains(Field(&PlotPoint::x, kept)));
    EXPECT_THAT(points, Contains(Field(&PlotPoint::note, "Suspect: Too fast.")));
    EXPECT_THAT(plot.legend, Contains(Field(&LegendEntry::name, "suspect")));
}

TEST(SweepPlot, SaysWhyThereIsNoRate) {
    ks::Run run = runOf(1);
    run.points[0].work = {};
    const Plot plot = sweepPlot({run, {}}, Figure::Bandwidth);
    EXPECT_TRUE(plot.empty());
    EXPECT_THAT(plot.whyEmpty.toStdString(), HasSubstr("declares no bytes"));
}

TEST(Roofline, SaysWhichLimitBinds) {
    const auto profile = [](double bandwidth) {
        return DeviceProfile{.metrics = {{.name = "read", .value = bandwidth, .status = Status::Ok},
                                         {.name = "fp32", .value = 4e11, .status = Status::Ok}}};
    };
    EXPECT_EQ(describeBound(profile(2e9), pointAt(1, 1e-3)),
              "At 100 operations per byte, memory is the limit that binds: 200 GFLOP/s. This point reaches 50% of it.");
    EXPECT_EQ(
        describeBound(profile(2e10), pointAt(1, 1e-3)),
        "At 100 operations per byte, arithmetic is the limit that binds: 400 GFLOP/s. This point reaches 25% of it.");
}

TEST(Histogram, CountsEverySampleAndNamesTheOutliers) {
    PointResult point = pointAt(1, 1);
    for (int i = 0; i < 99; ++i)
        point.samples.push_back({1e-3 + i * 1e-6, 0});
    point.summarise();
    const Plot plot = histogramPlot(runOf(0).experiment, point);
    double counted = 0;
    for (const Bar& bar : plot.bars)
        counted += bar.top;
    EXPECT_EQ(counted, 99);
    EXPECT_THAT(plot.x.title.toStdString(), HasSubstr("1 beyond, up to 1.00 s"));
}

TEST(Timeline, AGapIsWhereNoQueueRuns) {
    ks::Run run = runOf(1);
    run.points[0].timeline = {{"a", 0, 0, 1, 2, 6}, {"b", 1, 0, 1, 3, 4}, {"a", 0, 0, 1, 7, 8}};
    std::vector<Bar> gaps = timelinePlot(run, run.points[0].settings).bars;
    std::erase_if(gaps, [](const Bar& bar) { return !bar.tip.startsWith("Gap"); });
    EXPECT_THAT(gaps, testing::ElementsAre(testing::AllOf(Field(&Bar::left, 6), Field(&Bar::right, 7))));
}

TEST(LiveTrace, ForgetsWhatHasScrolledOff) {
    LiveTrace trace;
    for (int tick = 0; tick < 100000; ++tick) {
        if (tick % 1000 == 0)
            trace.begin(0.01 * tick, {}, {});
        trace.add(0.01 * tick, {{{1e-3, 2e-3}}});
    }
    ASSERT_EQ(trace.stretches().size(), 2);
    EXPECT_NEAR(trace.stretches().front().readings.front().at, trace.now() - LiveTrace::spanSeconds, 0.15);
    EXPECT_LE(trace.stretches().back().readings.size(), 100);
}

TEST(ResultsModel, FollowsARunThatGrowsAndIsReplaced) {
    ResultsModel model;
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    ks::Run run = runOf(1);
    model.setRun(run);
    run.points.push_back(pointAt(2048, 5.57e-3));
    model.refresh();
    std::vector<QString> cells;
    cells.reserve(7);
    for (int column = 0; column < 7; ++column)
        cells.push_back(model.index(1, column).data().toString());
    EXPECT_THAT(cells, testing::ElementsAre("only", "verified", "2,048", "5.57 ms", "0.0%", "11.1 ms", "180 MB/s"));
    run = runOf(0);
    model.setRun(run);
    EXPECT_EQ(model.rowCount(), 0);
}

} // namespace
} // namespace ks::ui
