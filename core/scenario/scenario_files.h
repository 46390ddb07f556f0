#pragma once

#include "core/model/problem.h"
#include "core/model/run.h"

#include <map>

namespace ks {

/// A text file as UTF-8 with LF line ends, however it was saved. Throws ProblemError.
std::string readTextFile(const std::string& path);

/// Build options without their -I folders, and those folders.
std::pair<std::string, std::vector<std::string>> splitIncludeFolders(const std::string& options);

/// A scenario's files, from memory or from a folder. Remembers the ones that were read.
class ScenarioFiles {
public:
    ScenarioFiles(TextFiles given, std::string folder);

    [[nodiscard]] bool contains(const std::string& name) const;

    /// The path to show in messages.
    [[nodiscard]] std::string pathOf(const std::string& name) const;

    const std::string& text(const std::string& name);

    /// Puts a kernel file together with its includes, so that it builds anywhere, and returns its key in `programs`.
    /// `namedAt` is blamed if it is missing.
    std::string addProgram(const std::string& name, const std::vector<std::string>& includeFolders,
                           const SourceLocation& namedAt);

    [[nodiscard]] const TextFiles& texts() const { return m_texts; }
    [[nodiscard]] const TextFiles& programs() const { return m_programs; }

private:
    struct Assembly {
        std::vector<std::string> folders; ///< Searched after the including file's own.
        std::string text;
        std::vector<std::string> open;
        std::map<std::string, std::size_t> guards;
    };

    void append(Assembly& assembly, const std::string& name);
    [[nodiscard]] std::optional<std::string> findInclude(const Assembly& assembly, const std::string& from,
                                                         const std::string& wanted) const;

    TextFiles m_given;
    std::string m_folder;
    TextFiles m_texts;
    TextFiles m_programs;
};

} // namespace ks
