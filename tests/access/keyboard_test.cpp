#include "tests/ui/window_fixture.h"

#include "tests/sharing/sample_runs.h"
#include "tests/support/child_process.h"
#include "ui/help/manual_window.h"
#include "ui/lesson/presenter.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTabBar>

namespace ks::ui {
namespace {

template <typename... Kinds>
bool isAnyOf(const QWidget* widget) {
    return (qobject_cast<const Kinds*>(widget) || ...);
}

/// Parts of a control, such as a tab bar's arrows or a view's corner, are worked through that control.
bool isControl(const QWidget* widget) {
    if (isAnyOf<QScrollBar, QHeaderView>(widget) ||
        isAnyOf<QTabBar, QComboBox, QAbstractSpinBox, QAbstractItemView, QLineEdit>(widget->parentWidget())) {
        return false;
    }
    return (widget->focusPolicy() & Qt::TabFocus) != 0 ||
           isAnyOf<QAbstractButton, QAbstractSlider, QComboBox, QAbstractItemView, QLineEdit, QTextEdit, QPlainTextEdit,
                   QTabBar>(widget);
}

std::string pathOf(const QWidget* widget) {
    const std::string own = std::string(widget->metaObject()->className()) + ' ' + widget->objectName().toStdString();
    return widget->parentWidget() ? pathOf(widget->parentWidget()) + " > " + own : own;
}

/// Presses Tab all the way round, and expects to meet each control that is shown.
void expectAllReachableAndNamed(QWidget& top, std::size_t fewestControls) {
    std::set<const QWidget*> reached{top.focusWidget()};
    for (int presses = 0; presses < 150; ++presses) {
        QTest::keyClick(top.focusWidget() ? top.focusWidget() : &top, Qt::Key_Tab);
        if (!reached.insert(top.focusWidget()).second && presses > 2 * std::ssize(reached))
            break;
    }
    std::size_t controls = 0;
    for (QWidget* widget : top.findChildren<QWidget*>()) {
        if (!widget->isVisible() || !widget->isEnabled() || !isControl(widget) || widget->focusProxy())
            continue;
        ++controls;
        // Of a group of exclusive buttons Tab reaches one, and the arrows the others.
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        const QList<QAbstractButton*> group =
            button && button->group() ? button->group()->buttons() : QList<QAbstractButton*>();
        EXPECT_TRUE(reached.contains(widget) ||
                    std::ranges::any_of(group, [&](auto* one) { return reached.contains(one); }))
            << "Tab misses " << pathOf(widget);
        // On Linux a combo box is read out by its value.
        const QString name = qobject_cast<QComboBox*>(widget)
                                 ? widget->accessibleName()
                                 : QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
        EXPECT_FALSE(name.isEmpty()) << "No name for " << pathOf(widget);
    }
    EXPECT_GE(controls, fewestControls);
}

TEST_F(Window, EveryControlHasANameAndIsReachedByTab) {
    launch(test::versionOnePath());
    press("Ctrl+3");
    ASSERT_TRUE(drawn());
    expectAllReachableAndNamed(*window, 20);

    state->devices.replay(builtInRecordings().front());
    window->open("enqueue");
    press("Ctrl+2");
    expectAllReachableAndNamed(*window, 8);
    press("Alt+Right");
    expectAllReachableAndNamed(*window, 25);
    press("Alt+Right");
    press("Ctrl+5");
    for (int tab = 0; tab < window->experimentPage().details().count(); ++tab) {
        window->experimentPage().details().setCurrentIndex(tab);
        ASSERT_TRUE(drawn());
        expectAllReachableAndNamed(*window, 25);
    }

    for (const char* page : {"Ctrl+0", "Ctrl+4"}) {
        press(page);
        expectAllReachableAndNamed(*window, 12);
    }
    const std::string capture = folder.filePath("capture").toStdString();
    ASSERT_EQ(test::kernelscope({"capture", "--out", capture, "--", test::testProgram, "repeat", "2"}).status, 0);
    window->open(capture);
    expectAllReachableAndNamed(*window, 18);

    press("F1");
    ASSERT_TRUE(QTest::qWaitForWindowActive(window->findChild<ManualWindow*>()));
    // From the text, Tab would first visit each of its links.
    find<QWidget>("Search the manual").setFocus();
    expectAllReachableAndNamed(*window->findChild<ManualWindow*>(), 3);
    window->findChild<ManualWindow*>()->close();
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));

    press("F11");
    ASSERT_TRUE(eventually([] { return qobject_cast<Presenter*>(QApplication::activeWindow()); }));
    expectAllReachableAndNamed(*QApplication::activeWindow(), 5);
}

TEST_F(Window, ArrowsChooseAmongAToggle) {
    launchScale();
    find<QAbstractButton>("plain").setFocus();
    QTest::keyClick(window->focusWidget(), Qt::Key_Right);
    EXPECT_EQ(session().focus().variant, "twin");
}

TEST_F(Window, NoTwoCommandsShareAKey) {
    launch(writeScale());
    std::map<QString, QString> owners;
    for (const QAction* action : window->findChildren<QAction*>()) {
        if (const QString keys = action->shortcut().toString(); !keys.isEmpty()) {
            EXPECT_EQ(owners.emplace(keys, action->text()).first->second, action->text()) << keys.toStdString();
        }
    }
    for (const QAction* menu : window->menuBar()->actions())
        EXPECT_EQ(owners.emplace(QKeySequence::mnemonic(menu->text()).toString(), menu->text()).first->second,
                  menu->text());
    EXPECT_GE(owners.size(), 25);
}

} // namespace
} // namespace ks::ui
