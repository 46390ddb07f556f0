#pragma once

#include "app/console.h"

namespace ks {

struct ReportOptions {
    std::vector<std::string> runs;
    std::string html;
};

ExitStatus reportCommand(const ReportOptions& options);

} // namespace ks
