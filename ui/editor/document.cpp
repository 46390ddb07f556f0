#include "ui/editor/document.h"

#include "core/report/output_file.h"
#include "core/scenario/original.h"
#include "ui/models/qt_text.h"

#include <QDir>
#include <QSettings>

namespace ks::ui {
namespace {

const QString keptEditsKey = QStringLiteral("editor/unsaved");

bool hasOwnOriginal(const std::string& name) {
    return name != manifestFileName && name != lessonFileName && !name.starts_with(originalFolder) &&
           !name.starts_with("../") && !QDir::isAbsolutePath(toQt(name));
}

void writeLikeBefore(const QString& path, QString text) {
    QFile before(path);
    const QByteArray bytes = before.open(QIODevice::ReadOnly) ? before.readAll() : QByteArray();
    if (bytes.contains("\r\n"))
        text.replace('\n', "\r\n");
    // Letters that were not UTF-8 did not survive reading.
    if (text.contains(QChar::ReplacementCharacter))
        before.copy(path + ".bak");
    QDir().mkpath(QFileInfo(path).path());
    writeFile(path.toStdString(), text.toStdString());
}

} // namespace

TextFiles Document::files() const {
    TextFiles all = edits;
    all.insert(saved.begin(), saved.end());
    const bool lacksCheck =
        std::ranges::any_of(loaded->variants, [](const Variant& one) { return !one.check && !one.info.flawed; });
    const bool usesOriginals =
        std::ranges::any_of(loaded->files, [](const auto& one) { return one.first.starts_with(originalFolder); });
    const bool hasOriginals =
        std::ranges::any_of(saved, [](const auto& one) { return one.first.starts_with(originalFolder); });
    const bool kernelChanged = std::ranges::any_of(firstSeen, [&](const auto& one) {
        return hasOwnOriginal(one.first) && (!all.contains(one.first) || all.at(one.first) != one.second);
    });
    for (const auto& [name, text] : firstSeen) {
        if ((lacksCheck || usesOriginals) && !hasOriginals && kernelChanged && hasOwnOriginal(name))
            all[std::string(originalFolder) + name] = text;
    }
    return all;
}

void Document::save() {
    for (const auto& [name, text] : files()) {
        const QString path = QDir(toQt(folder)).filePath(toQt(name));
        if (edits.contains(name) || !QFileInfo::exists(path))
            writeLikeBefore(path, toQt(text));
        saved[name] = text;
        edits.erase(name);
    }
}

std::vector<std::string> Document::reread() {
    std::vector<std::string> changed;
    for (auto& [name, text] : saved) {
        const QFileInfo file(QDir(toQt(folder)), toQt(name));
        // An editor that saves by renaming leaves a moment with no file.
        if (folder.empty() || !file.isFile())
            continue;
        if (std::string now = readTextFile(file.filePath().toStdString()); now != text) {
            text = std::move(now);
            changed.push_back(name);
        }
        if (edits.contains(name) && edits[name] == text)
            edits.erase(name);
    }
    return changed;
}

void Document::keepEdits() const {
    QSettings settings;
    QVariantMap all = settings.value(keptEditsKey).toMap();
    QVariantMap own;
    for (const auto& [name, text] : edits)
        own[toQt(name)] = toQt(text);
    if (own.isEmpty())
        all.remove(toQt(key));
    else if (!key.empty())
        all[toQt(key)] = own;
    settings.setValue(keptEditsKey, all);
}

void Document::recallEdits() {
    const QVariantMap own = QSettings().value(keptEditsKey).toMap().value(toQt(key)).toMap();
    for (const auto& [name, text] : own.toStdMap())
        edits[name.toStdString()] = text.toString().toStdString();
    std::erase_if(edits,
                  [this](const auto& edit) { return saved.contains(edit.first) && saved[edit.first] == edit.second; });
}

std::vector<std::string> experimentsWithKeptEdits() {
    std::vector<std::string> targets;
    for (const QString& key : QSettings().value(keptEditsKey).toMap().keys())
        targets.push_back(key.toStdString());
    return targets;
}

} // namespace ks::ui
