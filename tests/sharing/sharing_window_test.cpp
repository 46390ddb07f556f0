#include "tests/ui/window_fixture.h"

#include "core/report/output_file.h"
#include "tests/sharing/sample_runs.h"
#include "tests/support/sandbox.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QLineEdit>
#include <QListView>
#include <QRegularExpression>
#include <QSignalSpy>

namespace ks::ui {
namespace {

using testing::HasSubstr;

class SharingWindow : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        std::ranges::for_each(History().paths(), History::remove);
    }

    std::string write(const QString& name, const SavedRun& saved) {
        writeFile(folder.filePath(name).toStdString(), runJson(saved));
        return folder.filePath(name).toStdString();
    }

    RunList& runList() { return window->sharing().runList(); }
    const RunComparison& comparison() { return window->sharing().comparisonPanel().comparison(); }
};

TEST_F(SharingWindow, OpensARunWholeWithNoPlatform) {
    launchWithNoPlatform(test::versionOnePath());
    ASSERT_TRUE(drawn());
    const SavedRun saved = readSavedRun(test::versionOnePath());
    EXPECT_EQ(find<Banner>("Problem").text(), "");
    EXPECT_EQ(label("Device time").toStdString(), formatFigure(saved.run.points[0].time->median, Figure::Time));
    EXPECT_NE(label("Share of peak"), "–");
    EXPECT_THAT(find<QComboBox>("Device").currentText().toStdString(), testing::EndsWith("(saved run)"));
    EXPECT_EQ(session().run().points.size(), 4);
    EXPECT_EQ(session().focusedPoint()->samples, saved.run.points[0].samples);
    EXPECT_EQ(test::lostFromVersionOne(exportAs("Save run…", "copy.json").toStdString()), "");
}

TEST_F(SharingWindow, RunsAFilesKernelsOnlyWhenTold) {
    launch(test::versionOnePath());
    const QSignalSpy requests(&state->engine, &EngineClient::started);
    EXPECT_THAT(find<Banner>("Notice").text().toStdString(), HasSubstr("native code"));
    press("F5");
    state->devices.choose(state->devices.chosenIndex().value());
    ASSERT_TRUE(drawn());
    EXPECT_FALSE(find<QAction>("Run on all devices").isEnabled());
    EXPECT_EQ(requests.count(), 0);

    window->open(test::versionOnePath());
    allowToRun();
    ASSERT_TRUE(settles());
    ASSERT_EQ(comparison().entries().size(), 2);
    EXPECT_EQ(comparison().entries()[1].withBaseline.pairs.size(), 4);
    EXPECT_EQ(comparison().entries()[1].best->verified, Verified::Yes);
}

TEST_F(SharingWindow, OtherExperimentsWithLikeNamesAreNotLaidOverEachOther) {
    const ks::Run one = test::madeRun("GPU", {{"naive", {1, 2}}}).run;
    ks::Run other = one;
    other.experiment.id = "my-copy";
    EXPECT_TRUE(canOverlay(one, other));
    other.experiment.title = "Something else";
    EXPECT_FALSE(canOverlay(one, other));
}

TEST_F(SharingWindow, OtherWorkIsLeftToFinishAndOldCurvesGoMeanwhile) {
    launchScale();
    session().setMode(Mode::Sweep);
    ASSERT_TRUE(settles());
    ASSERT_FALSE(session().run().points.empty());

    std::optional<Finished> end;
    state->engine.start(ListDevicesRequest{}, [&](Event event) {
        if (auto* finished = std::get_if<Finished>(&event))
            end = *finished;
    });
    click("down");
    EXPECT_THAT(session().run().points, testing::IsEmpty());
    ASSERT_TRUE(eventually([&] { return end.has_value(); }));
    EXPECT_FALSE(end->stopped);
    ASSERT_TRUE(hasFigure());
    EXPECT_EQ(session().run().points.front().settings.at("sign"), Value("down"));
}

TEST_F(SharingWindow, OpensTheGoodFilesAndNamesTheBadOnes) {
    launchWithNoPlatform({});
    const std::string cut = folder.filePath("cut.json").toStdString();
    writeFile(cut, test::versionOneText().substr(0, 500));
    SavedRun peaked = test::madeRun("GPU", {{"plain", {1, 0.5}}});
    peaked.profile = {.metrics = {{.name = "read", .value = 4000, .status = Status::Ok}}};
    window->sharing().open(
        {write("cpu.json", test::madeRun("CPU", {{"plain", {4, 8}}})), cut, write("gpu.json", peaked)});
    EXPECT_THAT(find<Banner>("Problem").text().toStdString(), HasSubstr("cut.json: The file is truncated"));

    const auto lastOf = [this](const QString& view) {
        click(view);
        return plot("Comparison chart").curves.back().points.back().y.value().median;
    };
    EXPECT_DOUBLE_EQ(lastOf("Time"), 0.5);
    EXPECT_DOUBLE_EQ(lastOf("Rate"), 2000);
    EXPECT_DOUBLE_EQ(lastOf("Share of peak"), 0.5);
    EXPECT_DOUBLE_EQ(lastOf("Speed-up"), 16);
    EXPECT_THAT(label("Portability").toStdString(),
                HasSubstr("on CPU is 'plain' with width 1. On GPU it reaches 50% of the best"));
    ASSERT_TRUE(drawn());
    press("Ctrl+Shift+C");
    EXPECT_EQ(QGuiApplication::clipboard()->image(), sheetImage(window->sharing().comparisonPanel().sheet()));
    EXPECT_THAT(exportAs("Report as HTML…", "both.html").toStdString(), HasSubstr("<h3>Comparison</h3>"));
}

TEST_F(SharingWindow, ShowsOrRefusesARunWithAnyValueReplaced) {
    launchWithNoPlatform({});
    const QString text = QString::fromStdString(test::versionOneText());
    const std::string path = folder.filePath("edited.json").toStdString();
    std::set<QString> keys;
    int shown = 0;
    for (const auto& match : QRegularExpression(R"re("(\w+)":("[^"\\]*"|[-\d.e]+))re").globalMatch(text)) {
        if (!keys.insert(match.captured(1)).second)
            continue;
        for (const QString& odd :
             match.captured(2).startsWith('"') ? QStringList{R"("")"} : QStringList{"0", "-1e300"}) {
            SCOPED_TRACE(match.captured(1).toStdString() + " = " + odd.toStdString());
            writeFile(path, QString(text).replace(match.capturedStart(2), match.capturedLength(2), odd).toStdString());
            if (const std::string refusal = test::problemOf([&] { readSavedRun(path); }); refusal != "no problem") {
                EXPECT_THAT(refusal, HasSubstr("edited.json: "));
                continue;
            }
            window->showPage(MainWindow::Page::Experiments);
            window->open(path);
            Q_EMIT session().resultsChanged();
            window->sharing().open({test::versionOnePath(), path});
            EXPECT_EQ(comparison().entries().size(), 2);
            ++shown;
        }
    }
    EXPECT_GT(shown, 30);
}

TEST_F(SharingWindow, NamesOnlyAFewOfManyRuns) {
    launchWithNoPlatform({});
    std::vector<std::string> paths;
    paths.reserve(30);
    for (int i = 0; i < 30; ++i)
        paths.push_back(write(QString("%1.json").arg(i),
                              test::madeRun("GPU " + std::to_string(i), {{"plain", {1.0 + (i + 7) % 30, 50}}})));
    window->sharing().open(paths);
    const Plot& overlaid = plot("Comparison chart");
    EXPECT_EQ(overlaid.curves.size(), 30);
    std::vector<QString> names;
    std::ranges::transform(overlaid.legend, std::back_inserter(names), &LegendEntry::name);
    EXPECT_THAT(names, testing::ElementsAre("GPU 0", "GPU 1", "GPU 22", "GPU 23", "the other runs"));
    EXPECT_EQ(find<QTreeWidget>("Compared runs").topLevelItem(0)->text(0), "GPU 23");
}

TEST_F(SharingWindow, KeepsFinishedSweepsForTheNextWindow) {
    launchScale();
    click("Sweep");
    ASSERT_TRUE(settles());
    ASSERT_TRUE(eventually([] { return History().paths().size() == 1; }));

    launchWithNoPlatform({});
    const QAbstractItemModelTester tester(&runList(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    press("Ctrl+3");
    ASSERT_EQ(runList().rowCount(), 1);
    click("Rename");
    auto* editor = find<QListView>("Runs").findChild<QLineEdit*>();
    QTest::keyClicks(editor, "Before");
    QTest::keyClick(editor, Qt::Key_Return);
    ASSERT_TRUE(eventually([this] { return runList().entry(0).saved->name == "Before"; }));
    click("Delete");
    EXPECT_TRUE(History().paths().empty());
    click("Undo delete");
    ASSERT_TRUE(eventually([] { return !History().paths().empty(); }));
    const SavedRun kept = readSavedRun(History().paths().at(0));
    EXPECT_EQ(kept.name, "Before");
    EXPECT_EQ(kept.run.points.size(), 6);
}

TEST_F(SharingWindow, ComparesTheNextSweepWithThePinnedOne) {
    launchScale();
    click("Sweep");
    ASSERT_TRUE(settles());
    click("Pin");
    click("down");
    ASSERT_TRUE(settles());
    press("Ctrl+3");
    ASSERT_EQ(comparison().entries().size(), 2);
    EXPECT_EQ(comparison().baseline().focus.settings.at("sign"), Value("up"));
    EXPECT_THAT(comparison().entries()[1].name.toStdString(), testing::EndsWith("sign down"));
    EXPECT_THAT(comparison().entries()[0].name.toStdString(), testing::EndsWith("sign up"));
    click("Speed-up");
    EXPECT_EQ(plot("Comparison chart").curves.at(0).points.size(), 3);
}

TEST_F(SharingWindow, RunsOnAllDevicesInTurn) {
    const test::ScopedVariable twoDevices("POCL_DEVICES", "basic pthread");
    launchScale();
    ASSERT_GE(state->devices.devices().size(), 2);
    press("Ctrl+Shift+A");
    ASSERT_TRUE(settles());
    ASSERT_EQ(comparison().entries().size(), state->devices.devices().size());
    for (std::size_t index = 0; index < comparison().entries().size(); ++index) {
        EXPECT_EQ(comparison().entries()[index].saved->run.device.name, state->devices.devices()[index].name);
        EXPECT_EQ(comparison().entries()[index].saved->run.points.size(), 6);
    }
}

TEST_F(SharingWindow, ComparesWithAnH100InOneStep) {
    launch("vectors");
    session().setValue("elements", 65536.0);
    press("Ctrl+H");
    ASSERT_TRUE(settles());
    ASSERT_EQ(comparison().entries().size(), 2);
    EXPECT_THAT(comparison().entries()[0].name.toStdString(), testing::MatchesRegex(".*H100.* \\(recorded\\)"));
    EXPECT_EQ(comparison().entries()[1].withBaseline.pairs.size(), 10);
    EXPECT_THAT(label("Portability").toStdString(), HasSubstr("The best setting on"));
}

} // namespace
} // namespace ks::ui
