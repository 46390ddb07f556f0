#pragma once

#include "core/model/run.h"

#include <QAbstractTableModel>

namespace ks::ui {

/// One row for each point of a run.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// `run` must outlive the model or the next call, and may only grow in between.
    void setRun(const Run& run);

    /// Announces the points that have been added or revised.
    void refresh();

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// Text as wide as the column is likely to need, so that widths can be set before there are points.
    [[nodiscard]] QString widestText(int column) const { return m_columns.at(column).widest; }

    /// Whether the column is for a figure that this run does not have.
    [[nodiscard]] bool isBlank(int column) const;

private:
    struct Column {
        QString title;
        QString help;
        QString widest;
        bool numeric = true;
        std::function<QString(const PointResult&)> text;
    };

    [[nodiscard]] static std::vector<Column> columnsOf(const Run& run);

    const Run* m_run = nullptr;
    std::vector<Column> m_columns;
    int m_rows = 0;
};

} // namespace ks::ui
