#include "core/authoring/kernel_source.h"

#include "core/model/text.h"
#include "core/scenario/scenario_files.h"
#include "core/scenario/source_lines.h"

#include <QDir>
#include <fmt/core.h>

namespace ks {
namespace {

/// A project often names its headers from its top folder, or from a folder 'include' there.
std::optional<std::string> folderOfMissingHeader(const ProgramPlan& program, const KernelFile& file) {
    for (const SourceLine& line : sourceLinesOf(program.source)) {
        if (line.kind != SourceLine::Kind::Include && line.kind != SourceLine::Kind::IncludeAngled)
            continue;
        // The folders in the header's name are often the very ones that hold the file.
        const auto mostLevels = 3 + std::ranges::count(line.operand, '/');
        QDir above = QFileInfo(QString::fromStdString(file.path)).absoluteDir();
        for (int level = 0; level <= mostLevels; ++level, above.cdUp()) {
            for (const QDir& folder : {above, QDir(above.filePath("include"))}) {
                if (QFileInfo(folder, QString::fromStdString(line.operand)).isFile())
                    return folder.path().toStdString();
            }
        }
    }
    return std::nullopt;
}

ProgramPlan gatherFrom(const KernelFile& file, const std::string& options, const std::vector<std::string>& givenFolders,
                       Draft& draft) {
    const QFileInfo info(QString::fromStdString(file.path));
    // Headers may lie above the source. They keep their places, so that no #include has to change.
    for (QDir root = info.absoluteDir();; root.cdUp()) {
        const auto relative = [&](const QString& path) {
            const std::string name = root.relativeFilePath(QFileInfo(path).absoluteFilePath()).toStdString();
            return name.empty() ? "." : name;
        };
        std::vector<std::string> folders;
        for (const std::string& folder : givenFolders)
            folders.push_back(relative(QString::fromStdString(folder)));
        draft.source = relative(info.filePath());
        draft.root = root.path().toStdString();
        ScenarioFiles files({}, draft.root);
        const std::string key = files.addProgram(draft.source, folders, {file.path}, options);
        if (!root.isRoot() &&
            std::ranges::any_of(files.texts(), [](auto& one) { return one.first.starts_with("../"); }))
            continue;

        draft.title = info.completeBaseName().toStdString();
        draft.files = files.texts();
        draft.options = trimmed(options);
        for (const std::string& folder : folders)
            draft.options += fmt::format("{}-I \"{}\"", draft.options.empty() ? "" : " ", folder);
        return {.file = draft.source, .source = files.programs().at(key), .options = options};
    }
}

} // namespace

ProgramPlan gatherSource(const KernelFile& file, Draft& draft) {
    if (readTextFile(file.path).find('\0') != std::string::npos)
        throw ProblemError({"This is not a text file.", "Name a file of OpenCL C.", {file.path}});
    for (auto [options, folders] = splitIncludeFolders(file.options);;) {
        ProgramPlan program = gatherFrom(file, options, folders, draft);
        const std::optional<std::string> further = folderOfMissingHeader(program, file);
        if (!further || std::ranges::count(folders, *further) > 0)
            return program;
        folders.push_back(*further);
    }
}

} // namespace ks
