#include "core/scenario/scenario_files.h"

#include "core/model/text.h"
#include "core/scenario/includes.h"
#include "core/scenario/original.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <fmt/core.h>

namespace ks {
namespace {

/// Many C and C++ programs #include their kernels as a string. The file then holds the quotes of a raw string, or the
/// two ends of a call such as STRINGIFY(...), on lines of their own.
std::string withoutHostQuotes(const std::string& text) {
    static const QRegularExpression quote(R"re(^[ \t]*(R"\w*\(|\)\w*"[;,]?)[ \t]*$)re",
                                          QRegularExpression::MultilineOption);
    static const QRegularExpression call(R"re(^(?:[\w \t*:\[\]]++=)?[ \t]*+\w*(?:STRINGI[FZ]|TO_STRING)\w*\([ \t]*$)re"
                                         R"re(((?:[^()/]++|//.*+|/\*(?s:.*?)\*/|/|\((?1)\))*+)\);?[ \t]*$)re",
                                         QRegularExpression::MultilineOption);
    return QString::fromStdString(text).remove(quote).replace(call, "\\1").toStdString();
}

} // namespace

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

std::string ScenarioFiles::text(const std::string& name) {
    if (!m_texts.contains(name)) {
        if (!contains(name))
            throw ProblemError({"There is no such file.", "Check the path.", {pathOf(name)}});
        const auto given = m_given.find(name);
        std::string content = given != m_given.end() ? given->second : readFileBytes(pathOf(name));
        requireFileSize(content.size(), pathOf(name));
        m_texts[name] = std::move(content);
    }
    return decodeText(m_texts[name]);
}

std::string ScenarioFiles::addProgram(const std::string& name, const std::vector<std::string>& includeFolders,
                                      const SourceLocation& namedAt, const std::string& options) {
    std::string key = includeFolders.empty() ? name : name + " -I" + joined(includeFolders, " -I");
    if (m_programs.contains(key))
        return key;
    if (!contains(name)) {
        throw ProblemError({fmt::format("There is no file '{}'.", pathOf(name)),
                            "A source is looked up beside the manifest; check its name and its case.", namedAt});
    }
    std::vector<std::string> folders = includeFolders;
    folders.emplace_back(".");
    // An original takes its headers as they were, too.
    if (name.starts_with(originalFolder)) {
        std::vector<std::string> kept = folders;
        for (std::string& folder : kept)
            folder.insert(0, originalFolder);
        folders.insert(folders.begin(), kept.begin(), kept.end());
    }
    const auto find = [&](const std::string& from, const SourceLine& include) {
        std::vector<std::string> searched = folders;
        searched.insert(include.kind == SourceLine::Kind::Include ? searched.begin() : searched.end(),
                        QFileInfo(QString::fromStdString(from)).path().toStdString());
        return findIn(searched, include.operand);
    };
    const std::string manifest(manifestFileName);
    const IncludeSource source{[this](const std::string& file) { return withoutHostQuotes(text(file)); }, find,
                               options + (m_texts.contains(manifest) ? text(manifest) : "")};
    m_programs[key] = withIncludes(name, source, pathOf(name));
    return key;
}

std::optional<std::string> ScenarioFiles::findIn(const std::vector<std::string>& folders,
                                                 const std::string& wanted) const {
    for (const std::string& folder : folders) {
        const QString path = QDir(QString::fromStdString(folder)).filePath(QString::fromStdString(wanted));
        if (std::string name = QDir::cleanPath(path).toStdString(); contains(name))
            return name;
    }
    return std::nullopt;
}

} // namespace ks
