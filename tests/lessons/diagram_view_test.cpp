#include "tests/ui/window_fixture.h"

#include "core/report/output_file.h"
#include "ui/lesson/diagram_view.h"

namespace ks::ui {
namespace {

/// Cells of 4 pixels, which are too narrow for a count.
class NarrowCells : public Window {
protected:
    /// Twelve sources touch the cell `crowded`, and one touches `other`. Gives the width of all text that is drawn.
    int widthOfText(int crowded, int other) {
        const std::string scenario = writeScale();
        const QString lesson = "## Ask\nWhy?\n```step\n```\n```diagram\nsources: 13\ntargets: 100\ncolour: 0\n"
                               "first: i < 12 ? %1 : %2\n```\n";
        writeFile(scenario + "/lesson.md", lesson.arg(crowded).arg(other).toStdString());
        launch(scenario);
        EXPECT_TRUE(eventually([this] { return window->experimentPage().lesson().guide().diagram() != nullptr; }));

        DiagramView view(window->experimentPage().lesson().guide());
        view.setFont(font);
        QPalette palette(Qt::white, Qt::white);
        palette.setColor(QPalette::Text, Qt::red);
        view.setPalette(palette);
        view.resize(400, 300);
        const QImage picture = view.grab().toImage();
        QRect text;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                if (const QColor pixel = picture.pixelColor(x, y); pixel.red() > 200 && pixel.green() < 128)
                    text |= QRect(x, y, 1, 1);
            }
        }
        return text.width();
    }

    QFont font{"DejaVu Sans", 16};
};

TEST_F(NarrowCells, HaveTheWholeCountBesideThem) {
    EXPECT_NEAR(widthOfText(10, 90), QFontMetrics(font).tightBoundingRect("12").width(), 3);
}

TEST_F(NarrowCells, HaveNoCountThatWouldCoverATouchedCellOrBeCutOff) {
    EXPECT_EQ(widthOfText(10, 14), 0);
    EXPECT_EQ(widthOfText(95, 0), 0);
}

} // namespace
} // namespace ks::ui
