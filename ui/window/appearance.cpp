#include "ui/window/appearance.h"

#include "ui/models/colours.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace ks::ui {
namespace {

/// Fusion's outlines are the window's colour darkened, which a dark window swallows.
template <typename Option>
Option withVisibleOutline(Option option) {
    if (isDark(option.palette))
        option.palette.setColor(QPalette::Window, toneColour(Tone::Muted, option.palette));
    return option;
}

/// Fusion, which draws everything from the palette, with plain lines for splitters and sliders that jump to a click.
class WindowStyle : public QProxyStyle {
public:
    WindowStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override {
        if (hint == SH_Slider_AbsoluteSetButtons)
            return Qt::LeftButton;
        return QProxyStyle::styleHint(hint, option, widget, answer);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        if (element == CE_Splitter)
            painter->fillRect(option->rect, option->palette.mid());
        else
            QProxyStyle::drawControl(element, option, painter, widget);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_PanelButtonTool && option->state.testFlag(State_On)) {
            // Fusion only darkens the present page's button, which a dark window swallows too.
            const QColor accent = toneColour(Tone::Accent, option->palette);
            painter->fillRect(option->rect, blend(accent, option->palette.color(QPalette::Window), 0.16F));
            painter->fillRect(option->rect.adjusted(0, option->rect.height() - 2, 0, 0), accent);
            return;
        }
        if (const auto* box = qstyleoption_cast<const QStyleOptionButton*>(option);
            box && element == PE_IndicatorCheckBox) {
            const QStyleOptionButton outlined = withVisibleOutline(*box);
            QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
        } else if (element == PE_FrameLineEdit || element == PE_PanelMenu) {
            const QStyleOption outlined = withVisibleOutline(*option);
            QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
        } else {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        if (const auto* box = qstyleoption_cast<const QStyleOptionSpinBox*>(option)) {
            const QStyleOptionSpinBox outlined = withVisibleOutline(*box);
            QProxyStyle::drawComplexControl(control, &outlined, painter, widget);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    /// Item views pad their cells by the focus frame's margin, and their headings get as much.
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        const bool isPadding = metric == PM_FocusFrameHMargin || metric == PM_HeaderMargin;
        return isPadding ? 5 : QProxyStyle::pixelMetric(metric, option, widget);
    }
};

QPalette paletteOf(const QColor& window, const QColor& base, const QColor& text, const QColor& highlight) {
    QPalette palette(blend(text, window, 0.03F), window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, blend(text, base, 0.035F));
    palette.setColor(QPalette::Mid, blend(text, window, 0.14F));
    palette.setColor(QPalette::Highlight, highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::PlaceholderText, blend(text, base, 0.6F));
    palette.setColor(QPalette::Link, toneColour(Tone::Accent, palette));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(text, window, 0.4F));
    }
    return palette;
}

} // namespace

void applyStyle() {
    QApplication::setStyle(new WindowStyle);
}

void applyTheme(Theme theme) {
    static const bool systemIsDark = isDark(QApplication::palette());
    const bool dark = theme == Theme::Dark || (theme == Theme::System && systemIsDark);
    const QPalette palette = dark ? paletteOf(QColor(0x272b31), QColor(0x1a1d21), QColor(0xe6e9ed), QColor(0x2f6f9f))
                                  : paletteOf(QColor(0xf3f4f6), Qt::white, QColor(0x1c2128), QColor(0x2179b5));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace ks::ui
