#pragma once

#include <string>

namespace ks {

struct WindowOptions {
    std::string target; ///< A built-in id or a path; empty for the last experiment that was used.
    std::string device;
    std::string runner;
    bool inProcess = false;
};

/// Shows the window until it is closed, and returns the exit status. It makes the QApplication itself.
int runWindow(const WindowOptions& options);

} // namespace ks
