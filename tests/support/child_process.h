#pragma once

#include <memory>
#include <string>
#include <vector>

class QProcess;

namespace ks::test {

/// The OpenCL program that tests capture.
inline constexpr const char* testProgram = KERNELSCOPE_BIN_DIR "/kernelscope-test-program";

struct ProcessResult {
    int status = -1; ///< -1 if a signal ended it.
    std::string output;
    std::string errors;
};

class ChildProcess {
public:
    /// `program` is one of the build's, or a path. It gets a process group of its own.
    ChildProcess(const std::string& program, const std::vector<std::string>& arguments);
    ~ChildProcess();

    [[nodiscard]] int id() const;
    ProcessResult finish();

    /// Waits until its standard error holds `text`; false if it ends first.
    bool awaitError(std::string_view text);

private:
    std::unique_ptr<QProcess> m_process;
    std::string m_errors;
};

ProcessResult kernelscope(const std::vector<std::string>& arguments);

} // namespace ks::test
