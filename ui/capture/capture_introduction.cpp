#include "ui/capture/capture_introduction.h"

#include "ui/panels/plain_label.h"

#include <QBoxLayout>

namespace ks::ui {

CaptureIntroduction::CaptureIntroduction() {
    setObjectName("Capture introduction");
    auto* text = new QWidget;
    text->setMaximumWidth(110 * fontMetrics().averageCharWidth());
    auto* column = new QVBoxLayout(text);
    const auto add = [column](const QString& words, double scale, bool isHeading) {
        auto* label = new PlainLabel(words, isHeading ? Tone::Plain : Tone::Muted);
        label->setEmphasis(scale, isHeading);
        label->setWordWrap(true);
        column->addWidget(label);
    };
    const auto addStep = [&](const QString& heading, const QString& words) {
        column->addSpacing(fontMetrics().height());
        add(heading, 1.25, true);
        add(words, 1.1, false);
    };
    column->addStretch(2);
    add("Speed up a kernel of a real program", 1.8, true);
    addStep("1. Capture the program",
            "Type the command of an OpenCL program above, such as ./app input.png, and press Capture. The program runs "
            "unchanged, and this page then shows where its time on the device went.");
    addStep("2. Open a kernel",
            "Double-click a kernel to open it as an experiment, with the program's own source, arguments and data. "
            "The diagnosis names the lines that cost the most.");
    addStep("3. Edit it, and measure the gain",
            "Each edit is checked against the program's own output, and timed against the original. To apply it to "
            "your source file, choose Kernel > Show as a patch.");
    column->addStretch(3);

    auto* row = new QHBoxLayout(this);
    row->addStretch();
    row->addWidget(text, 1);
    row->addStretch();
}

} // namespace ks::ui
