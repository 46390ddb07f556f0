#include "core/simulator/bounds_check.h"

#include "core/model/units.h"

#include <fmt/core.h>

namespace ks {

void BoundsCheck::accesses(const Access& access) {
    // ImageCheck names the pixel.
    if (access.isInside || builtInCalledBy(access.instruction).starts_with("write_image"))
        return;
    const Region* region = access.region;
    const bool writes = access.isStore || access.atomic;
    m_log.add(Defect::Kind::OutOfBounds, access.instruction, region ? region->name : "", writes, [&] {
        const std::string who =
            fmt::format("{} {}", access.by.item ? "Work-item " + access.by.name() : "An asynchronous copy",
                        writes ? "writes" : "reads");
        if (!region)
            return who + " at an address that belongs to no buffer.";
        if (access.offset < 0)
            return fmt::format("{} {}, before the start of '{}'.", who, region->elementAt(access.offset), region->name);
        const std::uint64_t elements = region->bytes / region->elementBytes;
        return fmt::format("{} {}, past the end of '{}', which has {} element{}.", who,
                           region->elementAt(std::max(access.offset, static_cast<std::int64_t>(region->bytes))),
                           region->name, formatCount(static_cast<double>(elements)), elements == 1 ? "" : "s");
    });
}

} // namespace ks
