#include "core/scenario/library.h"
#include "tests/kernels/host_model.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

template <typename Real>
void expectClose(const Bytes& actual, const Bytes& wanted, double tolerance) {
    const std::vector<Real> actuals = valuesIn<Real>(actual);
    const std::vector<Real> wanteds = valuesIn<Real>(wanted);
    for (std::size_t i = 0; i < wanteds.size(); ++i)
        ASSERT_NEAR(actuals[i], wanteds[i], tolerance * std::abs(wanteds[i])) << "at element " << i;
}

void expectSame(const Bytes& actual, const Bytes& wanted, ScalarType type, double tolerance) {
    ASSERT_EQ(actual.size(), wanted.size());
    if (tolerance == 0)
        EXPECT_EQ(valuesIn<std::uint32_t>(actual), valuesIn<std::uint32_t>(wanted));
    else if (type == ScalarType::Double)
        expectClose<double>(actual, wanted, tolerance);
    else
        expectClose<float>(actual, wanted, tolerance);
}

void expectAsOnHost(const HostModel& model, const SmallPoint& point, const OpenClExecutor::Snapshot& snapshot) {
    const LaunchPlan& plan = point.plan;
    const Outputs host = model.compute({point, snapshot.before});
    const double tolerance = plan.check ? plan.check->relativeTolerance : 0;
    for (const auto& [name, contents] : snapshot.after) {
        SCOPED_TRACE("the variant's " + name);
        if (host.contains(name))
            expectSame(contents, host.at(name), plan.buffer(name).type.scalar, tolerance);
        else
            EXPECT_EQ(contents, snapshot.before.at(name)) << "it was written, and the host knows nothing of that";
    }
    for (const auto& [name, contents] : snapshot.expected) {
        SCOPED_TRACE("the reference's " + name);
        expectSame(contents, host.at(name), plan.buffer(name).type.scalar, tolerance);
    }
    const auto changed = [&](const auto& buffer) { return buffer.second != snapshot.before.at(buffer.first); };
    EXPECT_EQ(std::ranges::any_of(snapshot.expected, changed), plan.check.has_value())
        << "a kernel that does nothing would pass the check";
}

class AgainstHost : public testing::TestWithParam<std::string> {};

TEST_P(AgainstHost, VariantsAndReferencesAgree) {
    const HostModel& model = modelNamed(GetParam());
    const ScenarioPtr scenario = openScenario(model.id);
    OpenClExecutor executor;
    const DeviceInfo device = testDevice(executor);
    for (const auto& cases : {model.tinyCases, model.largerCases}) {
        for (const std::string& assignments : cases) {
            for (const SmallPoint& point : smallPoints(*scenario, device, assignments)) {
                SCOPED_TRACE(point.variant + " at " + assignments + " for a " +
                             std::string(toString(point.plannedFor)));
                EXPECT_NE(point.plan.check.has_value(), scenario->variant(point.variant).info.flawed);
                expectAsOnHost(model, point, executor.snapshot(device.address, point.plan));
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Experiments, AgainstHost, testing::ValuesIn(modelNames()),
                         [](const auto& named) { return named.param; });

TEST(Experiments, EachHasAHostModelWithCasesForOclgrind) {
    std::vector<std::string> covered;
    for (const HostModel& model : hostModels()) {
        if (!model.tinyCases.empty())
            covered.push_back(model.id);
    }
    std::vector<std::string> builtIn;
    for (const ScenarioPtr& scenario : builtInExperiments())
        builtIn.push_back(scenario->id);
    EXPECT_THAT(covered, testing::IsSupersetOf(builtIn));
}

} // namespace
} // namespace ks::test
