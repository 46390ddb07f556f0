#include "tests/support/sandbox.h"

#include <QTemporaryDir>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

namespace ks::test {
namespace {

std::string contentOf(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

/// The parent of a process that is neither gone nor a zombie.
std::optional<int> parentOf(const std::string& process) {
    const std::string status = contentOf("/proc/" + process + "/stat");
    std::istringstream fields(status.substr(status.rfind(')') + 1));
    char state = 'Z';
    int parent = 0;
    fields >> state >> parent;
    return state == 'Z' ? std::nullopt : std::optional(parent);
}

} // namespace

TemporaryFolder::TemporaryFolder() {
    QTemporaryDir folder;
    folder.setAutoRemove(false);
    m_path = folder.path().toStdString();
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::string TemporaryFolder::path(const std::string& name) const {
    return name.empty() ? m_path : m_path / name;
}

std::string TemporaryFolder::write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories((m_path / name).parent_path());
    std::ofstream(m_path / name, std::ios::binary) << content;
    return path(name);
}

std::string TemporaryFolder::read(const std::string& name) const {
    return contentOf(m_path / name);
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value) : m_name(std::move(name)) {
    if (const char* before = std::getenv(m_name.c_str()))
        m_before = before;
    setenv(m_name.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
    if (m_before)
        setenv(m_name.c_str(), m_before->c_str(), 1);
    else
        unsetenv(m_name.c_str());
}

std::string casePath(const std::string& name) {
    return KERNELSCOPE_SOURCE_DIR "/tests/cases/" + name;
}

std::string problemOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const ProblemError& error) {
        return error.problem().located() + ' ' + error.problem().remedy;
    }
    return "no problem";
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    for (const auto end = std::chrono::steady_clock::now() + 60s; std::chrono::steady_clock::now() < end;) {
        if (condition())
            return true;
        std::this_thread::sleep_for(5ms);
    }
    return false;
}

std::vector<int> childrenOf(int process) {
    std::vector<int> children;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        const std::string name = entry.path().filename();
        if (name.find_first_not_of("0123456789") == std::string::npos && parentOf(name) == process)
            children.push_back(std::stoi(name));
    }
    return children;
}

bool isAlive(int process) {
    return parentOf(std::to_string(process)).has_value();
}

} // namespace ks::test
