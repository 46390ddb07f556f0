#pragma once

#include "ui/models/colours.h"

#include <QLabel>

namespace ks::ui {

/// A label whose text is never read as markup, in a tone that follows the palette. Unless it wraps, text that does not
/// fit is cut short with an ellipsis.
class PlainLabel : public QLabel {
public:
    explicit PlainLabel(const QString& text = {}, Tone tone = Tone::Plain, QWidget* parent = nullptr);

    void setTone(Tone tone);

    /// `scale` is relative to the application's font.
    void setEmphasis(double scale, bool bold);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
};

} // namespace ks::ui
