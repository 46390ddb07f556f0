#pragma once

#include "core/capture/capture_report.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/legend.h"
#include "ui/panels/figure_table.h"
#include "ui/panels/plain_label.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabWidget>

namespace ks::ui {

/// Captures a program, and shows where its device time went.
class CapturePage : public QWidget {
    Q_OBJECT

public:
    CapturePage();

    /// Shows the capture if `path` is a capture's folder or report, and says whether it is. Throws ProblemError.
    bool open(const QString& path);

Q_SIGNALS:
    /// A captured kernel's folder, or the id of a lesson.
    void experimentWanted(const QString& target);

private:
    QWidget* makeResults();
    QWidget* makeTimeline();
    void present(CaptureReport report);
    void takeResult(const QString& folder);
    void openKernel();

    /// Empty if no kernel is selected, or it has no experiment.
    [[nodiscard]] QString selectedFolder() const;

    CaptureReport m_report;
    QDir m_folder;
    PlainLabel* m_title;
    QPushButton* m_open;
    FigureTable* m_kernels;
    FigureTable* m_account;
    QLabel* m_hints;
    QTabWidget* m_details;
    ChartView* m_chart;
    Legend* m_legend;
    QPlainTextEdit* m_output;
    QStackedWidget* m_body = new QStackedWidget; ///< The introduction, then the results.
    QWidget* m_tables = new QWidget;
    QScrollArea* m_hintsPane = new QScrollArea;
};

} // namespace ks::ui
