#pragma once

#include <QList>
#include <QString>

namespace ks::ui {

/// A complaint about one line of one of the experiment's files.
struct Diagnostic {
    QString file;
    int line = 0; ///< From 1.
    QString message;
    bool isError = true;

    bool operator==(const Diagnostic&) const = default;
};

/// The errors and warnings in a compiler's log.
QList<Diagnostic> diagnosticsIn(const QString& log);

} // namespace ks::ui
