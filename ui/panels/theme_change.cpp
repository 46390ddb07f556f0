#include "ui/panels/theme_change.h"

#include <QEvent>
#include <QWidget>

namespace ks::ui {
namespace {

class PaletteWatcher : public QObject {
public:
    PaletteWatcher(QWidget& widget, std::function<void()> recolour)
        : QObject(&widget), m_recolour(std::move(recolour)) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        // Queued, because the children get the palette after their parent.
        if (event->type() == QEvent::PaletteChange)
            QMetaObject::invokeMethod(this, m_recolour, Qt::QueuedConnection);
        return false;
    }

private:
    std::function<void()> m_recolour;
};

} // namespace

void onThemeChange(QWidget& widget, std::function<void()> recolour) {
    widget.installEventFilter(new PaletteWatcher(widget, std::move(recolour)));
}

} // namespace ks::ui
