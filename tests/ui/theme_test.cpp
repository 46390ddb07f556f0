#include "tests/ui/window_fixture.h"

#include "ui/capture/capture_page.h"
#include "ui/charts/marks.h"
#include "ui/editor/code_editor.h"
#include "ui/models/colours.h"
#include "ui/panels/toggle_group.h"

#include <QAbstractButton>
#include <QAction>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <QStyleOptionHeader>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

namespace ks::ui {
namespace {

class ThemedWindow : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        launchWithNoPlatform("vectors");
        state->devices.replay(builtInRecordings().front());
        chooseTheme("Light");
    }

    void chooseTheme(const QString& name) {
        find<QAction>(name).trigger();
        ASSERT_TRUE(QTest::qWaitFor([&] { return isDark(window->palette()) == (name == "Dark"); }));
        QCoreApplication::processEvents();
    }

    /// Opening a page builds it anew, so that is how it should look.
    void expectPageToFollowTheTheme(const QString& keys, const QString& tableName) {
        press(keys);
        ASSERT_TRUE(drawn());
        auto& table = find<QTreeWidget>(tableName);
        ASSERT_GT(table.topLevelItemCount(), 0);
        const auto picture = [&table] {
            table.clearFocus();
            return table.viewport()->grab().toImage();
        };
        chooseTheme("Dark");
        const QImage switched = picture();
        press("Ctrl+0");
        press(keys);
        EXPECT_TRUE(switched == picture());
    }
};

TEST_F(ThemedWindow, TheDevicesFiguresFollowTheTheme) {
    expectPageToFollowTheTheme("Ctrl+2", "Metrics");
}

TEST_F(ThemedWindow, TheComparedRunsFollowTheTheme) {
    press("Ctrl+H");
    ASSERT_TRUE(settles());
    expectPageToFollowTheTheme("Ctrl+3", "Compared runs");
}

TEST_F(ThemedWindow, TheOpenManualFollowsTheTheme) {
    find<QAction>("Keys").trigger();
    chooseTheme("Dark");
    const QTextBlock title = find<QTextBrowser>("Manual text").document()->begin();
    EXPECT_EQ(title.textFormats().value(0).format.foreground().color(), toneColour(Tone::Accent, window->palette()));
}

TEST_F(ThemedWindow, AnEditorFollowsTheTheme) {
    CodeEditor editor("copy.cl", "kernel void copy() {}\n");
    editor.resize(400, 300);
    chooseTheme("Dark");
    EXPECT_EQ(editor.grab().toImage().pixelColor(200, 150).rgb(), window->palette().color(QPalette::Base).rgb());
}

TEST_F(ThemedWindow, TheVariantsMarkersFollowTheTheme) {
    const QAbstractButton& first = *find<ToggleGroup>("Variant").buttons().front();
    const auto picture = [&first](const QIcon& icon) { return icon.pixmap(first.iconSize()).toImage(); };
    const QImage light = picture(first.icon());
    chooseTheme("Dark");
    EXPECT_FALSE(picture(first.icon()) == light);
    EXPECT_TRUE(picture(first.icon()) == picture(markerIcon(0, window->palette())));
}

TEST_F(ThemedWindow, TheLinksOfACapturesHintsFollowTheTheme) {
    auto& hints = *window->findChild<CapturePage*>()->findChild<QLabel*>("Hints");
    const QString link = "<a href=\"enqueue\">See what that gains</a>";
    hints.setText(link);
    const QImage light = hints.grab().toImage();
    chooseTheme("Dark");
    const QImage switched = hints.grab().toImage();
    hints.clear();
    hints.setText(link);
    EXPECT_FALSE(switched == light);
    EXPECT_TRUE(switched == hints.grab().toImage());
}

TEST_F(ThemedWindow, FieldsAndMenusHaveAVisibleEdgeInTheDarkTheme) {
    chooseTheme("Dark");
    QLineEdit line;
    QSpinBox number;
    QMenu menu;
    menu.addAction("Open");
    for (QWidget* widget : std::initializer_list<QWidget*>{&line, &number, &menu}) {
        const QImage picture = widget->grab().toImage();
        EXPECT_GT(picture.pixelColor(0, picture.height() / 2).lightness(),
                  window->palette().color(QPalette::Window).lightness() + 30)
            << widget->metaObject()->className();
    }
}

TEST_F(ThemedWindow, NeighbouringHeadingsOfATableDoNotReadAsOne) {
    const QHeaderView& header = *find<QTreeWidget>("Compared runs").header();
    QStyleOptionHeader section;
    section.initFrom(&header);
    const QRect text = header.style()->subElementRect(QStyle::SE_HeaderLabel, &section, &header);
    EXPECT_GE(section.rect.width() - text.width(), 2 * header.fontMetrics().horizontalAdvance(' '));
}

} // namespace
} // namespace ks::ui
