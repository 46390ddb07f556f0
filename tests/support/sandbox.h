#pragma once

#include "core/model/problem.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ks::test {

/// A folder that goes with the test.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] std::string path(const std::string& name = {}) const;

    /// Makes the folders on the way, and returns the file's path.
    std::string write(const std::string& name, std::string_view content) const;

    /// Empty if the file is missing.
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::filesystem::path m_path;
};

/// Sets an environment variable for this process and its children until the test ends.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value);
    ~ScopedVariable();
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;

private:
    std::string m_name;
    std::optional<std::string> m_before;
};

/// The folder of one of tests/cases.
std::string casePath(const std::string& name);

/// The place, cause and remedy of the ProblemError that `action` throws; "no problem" if it throws none.
std::string problemOf(const std::function<void()>& action);

/// `text` with its first `from` replaced. Throws if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Polls until `condition` holds. False after a minute, which only a fault should take.
bool eventually(const std::function<bool()>& condition);

/// The living children of a process.
std::vector<int> childrenOf(int process);
bool isAlive(int process);

} // namespace ks::test
