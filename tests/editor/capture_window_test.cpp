#include "core/report/output_file.h"
#include "core/scenario/text_file.h"
#include "tests/editor/editor_fixture.h"
#include "tests/support/child_process.h"

#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace ks::ui {
namespace {

using testing::HasSubstr;

TEST_F(Editor, GoesFromACaptureToAGainAndTakesTheEditHome) {
    writeFile(path("slow.cl"),
              std::string(40, '\n') + R"(kernel void scale(global float* out, global const float* in, float factor) {
    volatile int idle = 0;
    while (idle < 20000) ++idle;
    out[get_global_id(0)] = factor * in[get_global_id(0)];
}
)");
    launch("vectors");
    press("Ctrl+4");
    find<QLineEdit>("Working folder").setText(folder.path());
    find<QLineEdit>("Program").setText(QString("\"%1\" file slow.cl").arg(test::testProgram));
    click("Start capture");
    auto& kernels = find<QTreeWidget>("Captured kernels");
    ASSERT_TRUE(eventually([&] { return kernels.topLevelItemCount() == 1; }));
    EXPECT_TRUE(kernels.isVisible());
    EXPECT_EQ(kernels.topLevelItem(0)->text(0), "scale");
    EXPECT_THAT(find<QPlainTextEdit>("Program's output").toPlainText().toStdString(), HasSubstr("5.3125 22.1875"));
    EXPECT_THAT(plot("Program's timeline").legend, testing::Contains(testing::Field(&LegendEntry::name, "scale")));

    click("Open kernel");
    allowToRun();
    ASSERT_TRUE(becomesVerified());
    EXPECT_FALSE(session().focusedPoint()->baseline);
    const CodeEditor& editor = editorOf("slow.cl");
    ASSERT_TRUE(drawn());
    EXPECT_GT(editor.firstVisibleLine() + editor.SendScintilla(QsciScintilla::SCI_LINESONSCREEN), 41);
    retype("slow.cl", "20000", "0");
    press("Ctrl+Return");
    EXPECT_TRUE(eventually([this] { return drawn() && label("Finding").contains("faster than the original"); }));

    find<QAction>("Show as a patch…").trigger();
    EXPECT_THAT(find<QPlainTextEdit>("Patch text").toPlainText().toStdString(),
                HasSubstr("+    while (idle < 0) ++idle;"));
    click("Apply");
    EXPECT_THAT(readTextFile(path("slow.cl")), testing::Not(HasSubstr("BIAS")));
    EXPECT_THAT(readTextFile(path("slow.cl")), HasSubstr("idle < 0"));

    launch(path("capture"));
    EXPECT_EQ(window->page(), MainWindow::Page::Capture);
    EXPECT_EQ(find<QTreeWidget>("Captured kernels").topLevelItemCount(), 1);
}

TEST_F(Editor, TheCapturePageShowsNoEmptyTable) {
    launch("vectors");
    press("Ctrl+4");
    const auto& introduction = find<QWidget>("Capture introduction");
    const auto& kernels = find<QTreeWidget>("Captured kernels");
    EXPECT_TRUE(introduction.isVisible());
    EXPECT_FALSE(kernels.isVisible());

    find<QLineEdit>("Working folder").setText(folder.path());
    find<QLineEdit>("Program").setText("./missing");
    click("Start capture");
    const auto& output = find<QPlainTextEdit>("Program's output");
    ASSERT_TRUE(eventually([&] { return output.toPlainText().contains("missing"); }));
    EXPECT_TRUE(output.isVisible());
    EXPECT_FALSE(introduction.isVisible());
    EXPECT_FALSE(kernels.isVisible());
}

TEST_F(Editor, ReturnStartsACaptureButNeitherStopsItNorMovesTheFocus) {
    launch("vectors");
    press("Ctrl+4");
    find<QLineEdit>("Working folder").setText(folder.path());
    auto& program = find<QLineEdit>("Program");
    program.setText(QString("\"%1\" repeat 2").arg(test::testProgram));
    program.setFocus();
    QTest::keyClick(&program, Qt::Key_Return);
    QTest::keyClick(&program, Qt::Key_Return);
    ASSERT_TRUE(eventually([this] { return find<QPushButton>("Start capture").text() == "Capture"; }));
    EXPECT_GT(find<QTreeWidget>("Captured kernels").topLevelItemCount(), 0);
    EXPECT_EQ(window->focusWidget(), &program);
}

TEST_F(Editor, TheComparePageShowsItsTableOnceThereIsARun) {
    launchScale();
    press("Ctrl+3");
    EXPECT_FALSE(find<QTreeWidget>("Compared runs").isVisible());
    EXPECT_THAT(plot("Comparison chart").whyEmpty.toStdString(), HasSubstr("Each sweep that you finish"));

    press("Ctrl+1");
    press("Ctrl+K");
    ASSERT_TRUE(settles());
    press("Ctrl+3");
    EXPECT_TRUE(find<QTreeWidget>("Compared runs").isVisible());
}

TEST_F(Editor, NamesRunsByTheirEditsAndShowsTheDifference) {
    launchScale();
    press("Ctrl+K");
    ASSERT_TRUE(settles());
    press("Ctrl+P");
    retype("scale.cl", "(FACTOR) * in", "1 * (FACTOR) * in");
    press("Ctrl+Return");
    ASSERT_TRUE(settles());
    EXPECT_THAT(label("Finding").toStdString(), HasSubstr("the original"));

    press("Ctrl+3");
    QStringList names;
    for (int row = 0; row < find<QTreeWidget>("Compared runs").topLevelItemCount(); ++row)
        names << find<QTreeWidget>("Compared runs").topLevelItem(row)->text(0);
    EXPECT_THAT(names, testing::UnorderedElementsAre("first version", "edit 1"));
    EXPECT_THAT(label("Portability").toStdString(), HasSubstr("'edit 1'"));
    EXPECT_THAT(find<QPlainTextEdit>("Source diff").toPlainText().toStdString(),
                testing::ContainsRegex("\n\\+.*1 \\* \\(FACTOR\\)"));
}

} // namespace
} // namespace ks::ui
