#pragma once

#include <QFont>
#include <QPalette>

class QsciLexer;

namespace ks::ui {

/// Highlights a manifest or OpenCL C, by the file's name, in the palette's colours; null for plain text.
QsciLexer* makeLexer(const QString& fileName, const QPalette& palette, const QFont& font, QObject* parent);

} // namespace ks::ui
