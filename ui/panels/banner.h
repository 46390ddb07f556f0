#pragma once

#include "core/model/problem.h"
#include "ui/panels/plain_label.h"

#include <QPushButton>
#include <QToolButton>

#include <functional>

namespace ks::ui {

struct Notice {
    QString text;
    Tone tone = Tone::Bad;
    QString actionName;
    std::function<void()> action;
};

Notice noticeOf(const Problem& problem);

/// A message that stays until it is dismissed, in place of a modal box.
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(const QString& name, QWidget* parent = nullptr);

    void post(Notice notice);
    [[nodiscard]] QString text() const { return isHidden() ? QString() : m_notice.text; }
    [[nodiscard]] bool offersAction() const { return static_cast<bool>(m_notice.action); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Notice m_notice;
    QLabel* m_label;
    QPushButton* m_action;
};

/// Holds banners over the foot of another widget, so that nothing moves when one comes or goes.
class BannerStack : public QWidget {
public:
    explicit BannerStack(QWidget& covered);

    void add(QWidget* banner);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();
};

} // namespace ks::ui
