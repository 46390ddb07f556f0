#pragma once

#include <string>
#include <vector>

namespace ks {

struct WindowOptions {
    std::vector<std::string>
        targets; ///< A built-in id, a path or several saved runs; none for the last experiment that was used.
    std::string device;
    std::string runner;
    bool inProcess = false;
};

/// Shows the window until it is closed, and returns the exit status. It makes the QApplication itself.
int runWindow(const WindowOptions& options);

} // namespace ks
