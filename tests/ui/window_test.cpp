#include "tests/ui/window_fixture.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QScreen>
#include <QSignalSpy>
#include <QSlider>
#include <QTableView>

namespace ks::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

std::size_t faintCurves(const Plot& plot) {
    return std::ranges::count_if(plot.curves, [](const Curve& curve) { return curve.look.faint; });
}

TEST_F(Window, ScenarioFromAPathWaitsForConsent) {
    launch(writeScale());
    QSignalSpy requests(&state->engine, &EngineClient::started);
    QTest::keyClick(&find<QSlider>("n"), Qt::Key_Right);
    click("twin");
    click("Sweep");
    click("Live");
    ASSERT_TRUE(settles());
    EXPECT_EQ(requests.count(), 0);
    EXPECT_THAT(find<Banner>("Notice").text().toStdString(), HasSubstr("native code"));
    EXPECT_EQ(plot("Time chart").whyEmpty, "Press Run to measure.");

    allowToRun();
    ASSERT_TRUE(hasFigure());
    EXPECT_TRUE(becomesVerified());
    EXPECT_EQ(find<Banner>("Notice").text(), "");
}

TEST_F(Window, SlidingInLiveMeasuresTheNewValueAndLeavesAMark) {
    launchScale();
    QTest::keyClick(&find<QSlider>("n"), Qt::Key_Right);
    ASSERT_TRUE(hasFigure());
    EXPECT_EQ(session().focusedPoint()->work.bytes, 8 * 65536);
    EXPECT_EQ(session().run().points.size(), 2);
    EXPECT_THAT(plot("Time chart").guides, Contains(Field(&Guide::label, "Scale 65,536")));
    EXPECT_FALSE(plot("Rate chart").empty());
    EXPECT_TRUE(label("Rate").endsWith("B/s"));
    EXPECT_TRUE(label("Wall time").endsWith("s"));
}

TEST_F(Window, ARowOfTheResultsMovesTheControls) {
    launchScale();
    click("down");
    ASSERT_TRUE(hasFigure());
    QTest::keyClick(&find<QSlider>("n"), Qt::Key_Right);
    ASSERT_TRUE(hasFigure());
    auto& table = find<QTableView>("Results");
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(1, 0)).center());
    EXPECT_EQ(find<QSlider>("n").value(), 1);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(0, 0)).center());
    EXPECT_TRUE(find<QAbstractButton>("up").isChecked());
    ASSERT_TRUE(hasFigure());
    EXPECT_EQ(session().run().points.size(), 3) << "A setting that is visited again keeps its row.";
}

TEST_F(Window, TogglesChangeVariantChoiceAndCache) {
    launchScale();
    click("twin");
    click("down");
    ASSERT_TRUE(hasFigure());
    EXPECT_EQ(session().focusedPoint()->variant, "twin");
    EXPECT_EQ(session().focusedPoint()->settings.at("sign"), Value("down"));
    EXPECT_THAT(plot("Time chart").guides, Contains(Field(&Guide::label, "twin, sign down")));

    QTest::keyClick(&find<QCheckBox>("Cold cache"), Qt::Key_Space);
    EXPECT_EQ(session().run().options.cache, CacheState::Cold);
    EXPECT_TRUE(session().run().points.empty()) << "Warm points cannot be compared with cold ones.";
}

TEST_F(Window, SweepDrawsEachVariantAndItsCursorNeedsNoNewRun) {
    launchScale();
    QAbstractItemModel* table = find<QTableView>("Results").model();
    const QAbstractItemModelTester tester(table, QAbstractItemModelTester::FailureReportingMode::Fatal);
    press("Ctrl+K");
    ASSERT_TRUE(settles());
    EXPECT_EQ(table->rowCount(), 6);
    ASSERT_EQ(plot("Rate chart").curves.size(), 2);
    EXPECT_THAT(plot("Time chart").curves, Contains(Field(&Curve::name, "plain, wall time")));

    QSignalSpy requests(&state->engine, &EngineClient::started);
    QTest::keyClick(&find<QSlider>("n"), Qt::Key_Left);
    ASSERT_TRUE(drawn());
    EXPECT_THAT(plot("Time chart").guides, ElementsAre(Field(&Guide::value, 4096)));

    auto& chart = find<ChartView>("Rate chart");
    const QPoint last = chart.placeOf(chart.plot().curves.back().points.back());
    EXPECT_THAT(chart.describeAt(last).toStdString(), HasSubstr("Scale: 65,536"));
    QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, last);
    EXPECT_EQ(find<QSlider>("n").value(), 2);
    EXPECT_EQ(requests.count(), 0);

    click("down");
    EXPECT_EQ(requests.count(), 1);
}

TEST_F(Window, AnotherParameterCanBeSwept) {
    launchScale();
    click("Sweep");
    QTest::keyClick(&find<QComboBox>("Swept parameter"), Qt::Key_End);
    ASSERT_TRUE(settles());
    EXPECT_THAT(plot("Time chart").x.names, ElementsAre("up", "down"));
    EXPECT_EQ(session().run().points.size(), 4);
}

TEST_F(Window, PinKeepsCurvesUntilUnpinned) {
    launchScale();
    click("Sweep");
    ASSERT_TRUE(settles());
    click("Pin");
    click("down");
    ASSERT_TRUE(settles());
    EXPECT_EQ(faintCurves(plot("Rate chart")), 2);
    EXPECT_THAT(plot("Rate chart").legend, Contains(Field(&LegendEntry::name, "Pinned: sign up")));
    click("Unpin");
    ASSERT_TRUE(drawn());
    EXPECT_EQ(faintCurves(plot("Rate chart")), 0);
}

TEST_F(Window, SwitchingExperimentInMidRunShowsNothingOfTheOldOne) {
    launchScale();
    ExperimentList& list = window->experimentPage().list();
    QTreeWidgetItem* other = list.findItems("Vector types", Qt::MatchRecursive).value(0);
    ASSERT_NE(other, nullptr);
    list.scrollToItem(other);
    // Samples of the old point pile up meanwhile.
    QTest::qSleep(200);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(other).center());
    ASSERT_TRUE(hasFigure());
    EXPECT_EQ(label("Title"), "Vector types");
    ASSERT_EQ(session().trace().stretches().size(), 1);
    const PointResult& point = *session().focusedPoint();
    EXPECT_EQ(point.variant, "packed");
    // The old kernel is a thousand times shorter.
    EXPECT_GT(std::ranges::min(point.samples, {}, &Sample::deviceSeconds).deviceSeconds, point.time->median / 50);
}

TEST_F(Window, StopKeepsThePointsAndRunStartsAgain) {
    launchScale();
    ASSERT_TRUE(becomesVerified());
    press("Esc");
    ASSERT_TRUE(settles());
    EXPECT_EQ(label("Activity"), "Stopped · 1 point");
    EXPECT_EQ(label("Status"), "verified");
    EXPECT_EQ(window->findChild<QAbstractButton*>("Stop"), nullptr);
    click("Run");
    EXPECT_TRUE(QSignalSpy(&session(), &ExperimentSession::samplesArrived).wait(60000));
}

TEST_F(Window, LivePausesWhileHidden) {
    launchScale();
    window->hide();
    EXPECT_FALSE(session().measuring());
    window->show();
    EXPECT_TRUE(QSignalSpy(&session(), &ExperimentSession::samplesArrived).wait(60000));
}

TEST_F(Window, AChangeMadeWhileHiddenEndsLiveAtTheOldSettings) {
    launchScale();
    window->hide();
    session().measure();
    ASSERT_TRUE(session().measuring());
    session().nextVariant();
    EXPECT_FALSE(session().measuring());
}

TEST_F(Window, ASweepThatAnotherRequestInterruptsIsTakenUpAgain) {
    launchScale();
    click("Sweep");
    state->engine.start(ListDevicesRequest{}, [](const Event&) {});
    ASSERT_FALSE(session().measuring());
    ASSERT_TRUE(settles());
    EXPECT_EQ(session().run().points.size(), 6);
}

TEST_F(Window, IsMaximisedOnlyIfItWouldNotFitOnTheScreen) {
    launchWithNoPlatform("vectors");
    const QSize room = window->screen()->availableSize();
    window->setMinimumSize(1, 1);
    window->resize(room - QSize(0, 100));
    window->showWithinScreen();
    EXPECT_FALSE(window->isMaximized());
    window->resize(room);
    window->showWithinScreen();
    EXPECT_TRUE(window->isMaximized());
}

TEST_F(Window, ClosesWhileRunningAndRemembersItsLayout) {
    launchScale();
    click("Sweep");
    showTab("Timeline");
    press("F9");
    find<QAction>("Dark").trigger();
    find<QSplitter>("stage").setSizes({350, 280});
    const QList<int> sizes = find<QSplitter>("stage").sizes();
    ASSERT_TRUE(session().measuring());
    EXPECT_TRUE(window->close());

    launch(writeScale());
    find<Banner>("Notice").hide();
    ASSERT_TRUE(drawn());
    EXPECT_EQ(session().mode(), Mode::Sweep);
    EXPECT_TRUE(find<ChartView>("Timeline").isVisible());
    EXPECT_FALSE(window->experimentPage().lesson().isVisible());
    EXPECT_LT(window->palette().color(QPalette::Base).lightness(), 128);
    EXPECT_NEAR(find<QSplitter>("stage").sizes().back(), sizes.back(), 20);
}

TEST_F(Window, TimelineShowsVariantsSideBySideAndZooms) {
    launchScale();
    click("Sweep");
    ASSERT_TRUE(settles());
    showTab("Timeline");
    auto& chart = find<ChartView>("Timeline");
    EXPECT_THAT(chart.plot().y.names, ElementsAre("twin", "plain"));
    const auto running = [](const Bar& bar) { return bar.tip.endsWith("running"); };
    EXPECT_EQ(std::ranges::count_if(chart.plot().bars, running), 4);

    const auto width = [&] { return chart.plot().x.high - chart.plot().x.low; };
    const double whole = width();
    QTest::keyClick(&chart, Qt::Key_Plus);
    EXPECT_NEAR(width() / whole, 0.5, 1e-6);
    QTest::keyClick(&chart, Qt::Key_Home);
    EXPECT_NEAR(width() / whole, 1, 1e-6);

    showTab("Samples");
    EXPECT_FALSE(plot("Histogram").empty());
}

} // namespace
} // namespace ks::ui
