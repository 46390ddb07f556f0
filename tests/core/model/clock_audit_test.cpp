#include "core/model/clock_audit.h"

#include <gmock/gmock.h>

namespace ks {
namespace {

/// The first objection to launches of 1 ms on a clock that runs at `rate`, with the host `late` to notice their ends.
std::string auditOf(double rate, double late, std::uint64_t tickNanoseconds = 1) {
    ClockAudit audit(tickNanoseconds);
    for (int i = 0; i < 6; ++i) {
        const double start = 100 + i * (1e-3 + late);
        const auto stamp = [&](double host) { return static_cast<std::uint64_t>(1e9 * rate * host); };
        if (auto objection =
                audit.objection({start, start + 1e-3 + late, stamp(start), stamp(start + 1e-3), rate * 1e-3}))
            return *objection;
    }
    return "none";
}

} // namespace

TEST(ClockAudit, ObjectsToUntrueClocksAndNotToABusyHost) {
    EXPECT_EQ(auditOf(1, 1e-5), "none");
    EXPECT_EQ(auditOf(1, 0.5), "none");
    EXPECT_EQ(auditOf(1, 1e-5, 1000), "none");
    EXPECT_THAT(auditOf(1.2, 1e-5), testing::HasSubstr("disagrees"));
    EXPECT_THAT(auditOf(0.5, 1e-5), testing::HasSubstr("disagrees"));
    EXPECT_THAT(auditOf(0, 1e-5), testing::HasSubstr("no timestamps"));
    EXPECT_THAT(auditOf(1, 1e-5, 1'000'000), testing::HasSubstr("ticks every 1.00 ms"));
}

} // namespace ks
