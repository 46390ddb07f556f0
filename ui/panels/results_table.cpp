#include "ui/panels/results_table.h"

#include "ui/models/run_queries.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>

namespace ks::ui {

ResultsTable::ResultsTable(ExperimentSession& session)
    : SessionView(session), m_model(new ResultsModel(this)), m_view(new QTableView) {
    m_view->setObjectName("Results");
    m_view->setAccessibleName("Results");
    m_view->setModel(m_model);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setAlternatingRowColors(true);
    m_view->setTabKeyNavigation(false);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->horizontalHeader()->setStretchLastSection(true);
    m_view->horizontalHeader()->setHighlightSections(false);
    m_view->horizontalHeader()->setSectionsClickable(false);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setMinimumSectionSize(1);
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_view);

    connect(&session, &ExperimentSession::runReplaced, this, &ResultsTable::reset);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!m_following && !rows.isEmpty())
            focusPoint(rows.first().top());
    });
    reset();
}

void ResultsTable::reset() {
    m_model->setRun(session().run());
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const int content = fontMetrics().horizontalAdvance(m_model->widestText(column)) + 18;
        m_view->setColumnWidth(column, std::max(content, m_view->horizontalHeader()->sectionSizeHint(column) + 6));
    }
}

void ResultsTable::refresh() {
    const QScopedValueRollback following(m_following, true);
    m_model->refresh();
    for (int column = 0; column < m_model->columnCount(); ++column)
        m_view->setColumnHidden(column, m_model->isBlank(column));
    const std::optional<std::size_t> focused = indexOf(session().run(), session().focus());
    if (!focused)
        m_view->clearSelection();
    else if (const int row = static_cast<int>(*focused); !m_view->selectionModel()->isRowSelected(row))
        m_view->setCurrentIndex(m_model->index(row, std::max(m_view->currentIndex().column(), 0)));
}

} // namespace ks::ui
