#include "core/report/output_file.h"

#include "core/model/problem.h"

#include <QFileInfo>
#include <QSaveFile>
#include <fmt/core.h>

namespace ks {
namespace {

ProblemError unwritable(const std::string& path, const QFileDevice& file) {
    return ProblemError({fmt::format("Cannot write '{}': {}.", path, file.errorString().toStdString()),
                         "Choose a file in a folder that exists, has room and that you may write to."});
}

/// A pipe or a device such as /dev/null, which must be written to and not replaced.
bool isStream(const QString& path) {
    const QFileInfo info(path);
    return info.exists() && !info.isFile() && !info.isDir();
}

bool writeAll(QFileDevice& file, std::string_view content) {
    const auto size = static_cast<qint64>(content.size());
    return file.open(QIODevice::WriteOnly) && file.write(content.data(), size) == size && file.flush();
}

} // namespace

void writeFile(const std::string& path, std::string_view content) {
    const QString name = QString::fromStdString(path);
    if (isStream(name)) {
        if (QFile stream(name); !writeAll(stream, content))
            throw unwritable(path, stream);
    } else if (QSaveFile file(name); !writeAll(file, content) || !file.commit()) {
        throw unwritable(path, file);
    }
}

void requireWritable(const std::string& path) {
    QSaveFile file(QString::fromStdString(path));
    if (!isStream(file.fileName()) && !file.open(QIODevice::WriteOnly))
        throw unwritable(path, file);
}

} // namespace ks
