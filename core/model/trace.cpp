#include "core/model/trace.h"

#include <array>

namespace ks {

std::string Defect::located() const {
    return Problem{.cause = note, .where = where}.located();
}

Observed LaunchTrace::distinctBytes() const {
    Observed total;
    for (const ArgumentUse& use : arguments) {
        total.estimate += use.bytesRead.estimate + use.bytesWritten.estimate;
        total.most += use.bytesRead.most + use.bytesWritten.most;
    }
    return total;
}

std::string_view toString(Defect::Kind kind) {
    constexpr std::array<std::string_view, 5> names{"out-of-bounds", "race", "uninitialised", "barrier-divergence",
                                                    "misaligned"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace ks
