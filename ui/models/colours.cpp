#include "ui/models/colours.h"

#include <array>

namespace ks::ui {
namespace {

struct Shades {
    QRgb onLight;
    QRgb onDark;

    [[nodiscard]] QColor on(const QPalette& palette) const { return isDark(palette) ? onDark : onLight; }
};

} // namespace

Tone toneOf(Status status) {
    if (isFailure(status))
        return Tone::Bad;
    if (status == Status::Suspect)
        return Tone::Warning;
    return status == Status::Ok ? Tone::Good : Tone::Muted;
}

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor toneColour(Tone tone, const QPalette& palette) {
    switch (tone) {
    case Tone::Muted:
        return blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.68F);
    case Tone::Accent:
        return seriesColour(0, palette);
    case Tone::Good:
        return Shades{0x14763c, 0x5fd08a}.on(palette);
    case Tone::Warning:
        return Shades{0x9a5b00, 0xf5b942}.on(palette);
    case Tone::Bad:
        return Shades{0xc22727, 0xff7b72}.on(palette);
    case Tone::Plain:
        break;
    }
    return palette.color(QPalette::Text);
}

QColor seriesColour(std::size_t index, const QPalette& palette) {
    // The hues of Okabe and Ito, lightened for dark backgrounds.
    constexpr std::array<Shades, 8> colours{{{0x0072b2, 0x56b4e9},
                                             {0xd55e00, 0xff8a3d},
                                             {0x009e73, 0x2fc99b},
                                             {0xc2639a, 0xe59ac4},
                                             {0xd99400, 0xf0e442},
                                             {0x45a8e0, 0x8f9bff},
                                             {0x444444, 0xd0d0d0},
                                             {0x8a7a12, 0xc9a26b}}};
    return colours.at(index % colours.size()).on(palette);
}

QColor blend(const QColor& colour, const QColor& background, float share) {
    const auto mix = [share](float over, float under) { return over * share + under * (1 - share); };
    return QColor::fromRgbF(mix(colour.redF(), background.redF()), mix(colour.greenF(), background.greenF()),
                            mix(colour.blueF(), background.blueF()));
}

} // namespace ks::ui
