#include "core/scenario/scenario_files.h"

#include "core/model/text.h"
#include "core/model/units.h"
#include "core/scenario/limits.h"
#include "core/scenario/original.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>
#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

void requireFileSize(std::size_t bytes, const std::string& path) {
    if (bytes > limits::fileBytes) {
        throw ProblemError({fmt::format("The file is larger than {}.", formatSize(limits::fileBytes)),
                            "Check that it is the right file.",
                            {path}});
    }
}

/// Makes the compiler's messages name the user's file and line.
std::string lineDirective(std::size_t line, std::string file) {
    std::ranges::replace_if(
        file, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; }, '_');
    return fmt::format("#line {} \"{}\"\n", line, file);
}

} // namespace

std::string readTextFile(const std::string& path) {
    QFile file(QString::fromStdString(path));
    if (!QFileInfo(file).isFile())
        throw ProblemError({"There is no such file.", "Check the path.", {path}});
    requireFileSize(file.size(), path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw ProblemError({fmt::format("Cannot read the file: {}.", file.errorString().toStdString()),
                            "Check its permissions.",
                            {path}});
    }
    return QTextStream(&file).readAll().replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

std::pair<std::string, std::vector<std::string>> splitIncludeFolders(const std::string& options) {
    static const QRegularExpression include(R"re((?:^|\s)-I\s*(?:"([^"]*)"|(\S+)))re");
    QString rest = QString::fromStdString(options);
    std::vector<std::string> folders;
    for (const QRegularExpressionMatch& match : include.globalMatch(rest))
        folders.push_back((match.captured(1) + match.captured(2)).toStdString());
    return {rest.remove(include).toStdString(), std::move(folders)};
}

ScenarioFiles::ScenarioFiles(TextFiles given, std::string folder)
    : m_given(std::move(given)), m_folder(std::move(folder)) {}

bool ScenarioFiles::contains(const std::string& name) const {
    return m_given.contains(name) || (!m_folder.empty() && QFileInfo(QString::fromStdString(pathOf(name))).isFile());
}

std::string ScenarioFiles::pathOf(const std::string& name) const {
    if (m_folder.empty())
        return name;
    return QDir::cleanPath(QDir(QString::fromStdString(m_folder)).filePath(QString::fromStdString(name))).toStdString();
}

const std::string& ScenarioFiles::text(const std::string& name) {
    if (!m_texts.contains(name)) {
        if (!contains(name))
            throw ProblemError({"There is no such file.", "Check the path.", {pathOf(name)}});
        const auto given = m_given.find(name);
        std::string content = given != m_given.end() ? given->second : readTextFile(pathOf(name));
        requireFileSize(content.size(), pathOf(name));
        m_texts[name] = std::move(content);
    }
    return m_texts[name];
}

std::string ScenarioFiles::addProgram(const std::string& name, const std::vector<std::string>& includeFolders,
                                      const SourceLocation& namedAt) {
    std::string key = includeFolders.empty() ? name : name + " -I" + joined(includeFolders, " -I");
    if (m_programs.contains(key))
        return key;
    if (!contains(name)) {
        throw ProblemError({fmt::format("There is no file '{}'.", pathOf(name)),
                            "A source is looked up beside the manifest; check its name and its case.", namedAt});
    }
    Assembly assembly{includeFolders};
    assembly.folders.emplace_back(".");
    // An original takes its headers as they were, too.
    if (name.starts_with(originalFolder)) {
        std::vector<std::string> kept = assembly.folders;
        for (std::string& folder : kept)
            folder.insert(0, originalFolder);
        assembly.folders.insert(assembly.folders.begin(), kept.begin(), kept.end());
    }
    append(assembly, name);
    m_programs[key] = std::move(assembly.text);
    return key;
}

std::optional<std::string> ScenarioFiles::findInclude(const Assembly& assembly, const std::string& from,
                                                      const std::string& wanted) const {
    QStringList folders{QFileInfo(QString::fromStdString(from)).path()};
    for (const std::string& folder : assembly.folders)
        folders << QString::fromStdString(folder);
    for (const QString& folder : folders) {
        std::string name = QDir::cleanPath(QDir(folder).filePath(QString::fromStdString(wanted))).toStdString();
        if (contains(name))
            return name;
    }
    return std::nullopt;
}

void ScenarioFiles::append(Assembly& assembly, const std::string& name) {
    static const QRegularExpression directive(R"(^\s*#\s*(?:include\s*["<]([^">]+)[">]|(pragma\s+once\b)))");

    // A file that includes itself, however indirectly, has a guard that would leave nothing of the second copy.
    if (std::ranges::count(assembly.open, name) > 0)
        return;
    assembly.open.push_back(name);
    assembly.text += lineDirective(1, name);

    std::size_t number = 0;
    bool inComment = false;
    std::string ending;
    for (const std::string& line : split(text(name), '\n')) {
        ++number;
        if (assembly.text.size() > limits::programBytes || assembly.open.size() > limits::includeDepth) {
            throw ProblemError({fmt::format("With its includes the kernel passes {}, or {} levels.",
                                            formatSize(limits::programBytes), limits::includeDepth),
                                "Include less.",
                                {pathOf(assembly.open.front())}});
        }
        const bool mayBeDirective = !inComment && trimmed(line).starts_with('#');
        const auto match = mayBeDirective ? directive.match(QString::fromStdString(line)) : QRegularExpressionMatch();
        // An include that is not found stays as it is: it may stand in a branch that the compiler skips.
        const auto included =
            match.hasCaptured(1) ? findInclude(assembly, name, match.captured(1).toStdString()) : std::nullopt;
        if (included) {
            append(assembly, *included);
            assembly.text += lineDirective(number, name);
        } else if (match.hasCaptured(2)) {
            // A guard, because only the compiler knows which of several includes are in branches that it skips.
            const std::size_t guard = assembly.guards.try_emplace(name, assembly.guards.size()).first->second;
            assembly.text += fmt::format("#ifndef KERNELSCOPE_ONCE_{0}\n#define KERNELSCOPE_ONCE_{0}\n", guard);
            assembly.text += lineDirective(number, name);
            ending += "#endif\n";
        }
        const bool replaced = included || match.hasCaptured(2);
        assembly.text += replaced ? QString::fromStdString(line).mid(match.capturedEnd()).toStdString() : line;
        assembly.text += '\n';

        for (std::size_t i = 0; i + 1 < line.size() && (inComment || line.compare(i, 2, "//") != 0); ++i) {
            if (line.compare(i, 2, inComment ? "*/" : "/*") == 0) {
                inComment = !inComment;
                ++i;
            }
        }
    }
    assembly.text += ending;
    assembly.open.pop_back();
}

} // namespace ks
