#include "core/engine/build_pool.h"
#include "tests/support/engine_driver.h"

#include <gmock/gmock.h>

#include <atomic>
#include <semaphore>

namespace ks::test {
namespace {

/// Each build waits for a permit.
struct Builds {
    std::atomic<unsigned> begun = 0;
    std::counting_semaphore<> permits{0};

    void awaitBegun(unsigned count) const {
        for (unsigned now = begun; now < count; now = begun)
            begun.wait(now);
    }
};

class WaitingHelper : public Executor {
public:
    explicit WaitingHelper(Builds& builds) : m_builds(builds) {}

    DeviceListing listDevices(const Cancellation& /*cancellation*/) override { return {}; }

    void measure(const Job& /*job*/, const JobSink& /*sink*/, const Cancellation& /*cancellation*/) override {
        ADD_FAILURE() << "A helper only builds.";
    }

    ProgramReport inspect(const Inspection& /*inspection*/, const Cancellation& /*cancellation*/) override {
        ++m_builds.begun;
        m_builds.begun.notify_all();
        m_builds.permits.acquire();
        return {};
    }

private:
    Builds& m_builds;
};

TEST(BuildPool, StartsAFurtherHelperOnlyWhenAnEarlierOneHasBuiltSomething) {
    constexpr unsigned orders = 3 * BuildPool::mostStarting;
    Builds builds;
    WaitingHelper runner(builds);
    const DeviceInfo device = imaginaryDevice();
    DeviceKnowledge knowledge;
    const Cancellation cancellation;
    const EngineContext context{device,
                                runner,
                                knowledge,
                                cancellation,
                                [](const Event&) {},
                                [&] { return std::make_unique<WaitingHelper>(builds); }};
    BuildPool pool(context, orders);
    for (unsigned ticket = 0; ticket < orders; ++ticket)
        pool.order(ticket, {ProgramPlan{}});
    builds.awaitBegun(BuildPool::mostStarting);
    EXPECT_FALSE(pool.takeReady());
    EXPECT_EQ(builds.begun, BuildPool::mostStarting);

    // The helper that is through takes another order, and lets one more start.
    builds.permits.release();
    builds.awaitBegun(BuildPool::mostStarting + 2);
    builds.permits.release(orders);
    while (pool.outstanding() > 0)
        pool.takeReady();
    EXPECT_EQ(builds.begun, orders);
}

} // namespace
} // namespace ks::test
