#include "ui/editor/diagnostics.h"

#include <QRegularExpression>

namespace ks::ui {

QList<Diagnostic> diagnosticsIn(const QString& log) {
    // Clang puts the severity after the place, and PoCL before it.
    static const QRegularExpression complaint(
        R"(^(?:(error|warning): )?(.+?):(\d+):\d+(?: <Spelling=[^\n]*?>)?: (?:(?:fatal )?(error|warning): )?(.*)$)",
        QRegularExpression::MultilineOption);
    QList<Diagnostic> found;
    for (const QRegularExpressionMatch& match : complaint.globalMatch(log)) {
        if (const QString severity = match.captured(1) + match.captured(4); !severity.isEmpty())
            found.append({match.captured(2), match.captured(3).toInt(), match.captured(5), severity != "warning"});
    }
    return found;
}

} // namespace ks::ui
