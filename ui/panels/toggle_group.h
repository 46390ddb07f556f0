#pragma once

#include <QButtonGroup>
#include <QGridLayout>
#include <QWidget>

namespace ks::ui {

/// Buttons of which exactly one is on, plain to see from the back of a room.
class ToggleGroup : public QWidget {
    Q_OBJECT

public:
    ToggleGroup(const QString& name, int columns, QWidget* parent = nullptr);

    /// Both texts are plain.
    QAbstractButton* add(const QString& text, const QString& help = {});

    /// Does not emit `chosen`.
    void setCurrent(int index);

    [[nodiscard]] QList<QAbstractButton*> buttons() const { return m_buttons.buttons(); }

Q_SIGNALS:
    void chosen(int index);

private:
    QButtonGroup m_buttons;
    QGridLayout* m_grid;
    int m_columns;
};

} // namespace ks::ui
