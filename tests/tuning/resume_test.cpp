#include "core/engine/tuning/search_journal.h"
#include "tests/support/engine_driver.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Notes the size of each launch that is screened. The fastest is 3, and the link drops after some launches.
class CountingExecutor : public Executor {
public:
    CountingExecutor(std::vector<std::uint64_t>& screened, const std::size_t& most)
        : m_screened(screened), m_most(most) {}

    DeviceListing listDevices(const Cancellation& /*cancellation*/) override { return {}; }

    void measure(const Job& job, const JobSink& sink, const Cancellation& /*cancellation*/) override {
        if (m_screened.size() == m_most)
            throw ProblemError({"The link dropped."});
        for (std::size_t index = 0; index < job.plans.size(); ++index) {
            const std::uint64_t items = job.plans[index].kernelLaunches().front()->global.at(0);
            if (job.plans.size() == 1)
                m_screened.push_back(items);
            const double seconds = 1 + std::abs(static_cast<double>(items) - 3);
            sink(PlanReady{index, Verified::Yes});
            std::vector samples(minimumSamples, Sample{seconds, seconds});
            if (job.plans.size() == 1 && job.plans[0].kernelLaunches().front()->kernel == "disturbed" && items == 3)
                std::fill(samples.begin() + 1, samples.end(), Sample{10, 10});
            sink(PlanSampled{index, samples});
            sink(PlanEnded{.plan = index});
        }
    }

    ProgramReport inspect(const Inspection& inspection, const Cancellation& /*cancellation*/) override {
        const auto spilled = inspection.program.defines.find("SPILLED");
        return {.kernels = {
                    {.privateBytes = spilled == inspection.program.defines.end() ? 0 : std::stoull(spilled->second)}}};
    }

private:
    std::vector<std::uint64_t>& m_screened;
    const std::size_t& m_most;
};

class StoppedSearch : public testing::Test {
protected:
    StoppedSearch() {
        journal().clear();
        search(5);
        first = screened;
    }

    /// The comment gives each test a journal of its own.
    static ScenarioPtr scenarioWith(const std::string& comment) {
        return scenarioOf(R"(format = 1
parameters.items = { values = [1, 2, 3, 4, 5, 6, 7, 8], default = 8 }
buffers.out = { type = "uint", count = 8 }
check = { buffer = "out", expect = 7 }
variants = [{ name = "k", source = "k.cl", kernel = "k", args = ["out"], global = ["items"] }])",
                          "kernel void k(global uint* out) { out[get_global_id(0)] = 7; } // " + comment +
                              testing::UnitTest::GetInstance()->current_test_info()->name());
    }

    [[nodiscard]] SearchJournal journal() const { return {request, tuningTaskOf(request)}; }

    Outcome search(std::size_t mostScreened = 100) {
        screened.clear();
        Engine engine([&](const std::string&) { return std::make_unique<CountingExecutor>(screened, mostScreened); });
        return drive(engine, request);
    }

    TuneRequest request{.setup = {scenarioWith(""), imaginaryDevice()}, .budgetSeconds = 1e6, .buildHelpers = 0};
    std::vector<std::uint64_t> screened;
    std::vector<std::uint64_t> first;
};

class SearchOrder : public testing::Test {
protected:
    /// Searches eight settings of a variant with these further keys, and gives the best one's value.
    Value search(const std::string& kernel, const std::string& keys, unsigned buildHelpers) {
        const ScenarioPtr scenario = scenarioOf(R"(format = 1
parameters.items = { values = [1, 2, 3, 4, 5, 6, 7, 8], default = 8 }
buffers.out = { type = "uint", count = 8 }
check = { buffer = "out", expect = 7 }
[[variants]]
name = "k"
source = "k.cl"
args = ["out"]
global = ["items"]
kernel = ")" + kernel + "\"\n" + keys,
                                                "kernel void " + kernel +
                                                    "(global uint* out) { out[get_global_id(0)] = 7; }");
        const std::size_t most = 100;
        Engine engine([&](const std::string&) { return std::make_unique<CountingExecutor>(screened, most); });
        const Outcome outcome = drive(
            engine,
            TuneRequest{.setup = {scenario, imaginaryDevice()}, .budgetSeconds = 1e6, .buildHelpers = buildHelpers});
        return outcome.run.points.at(outcome.tuning.best.value()).settings.at("items");
    }

    std::vector<std::uint64_t> screened;
};

TEST_F(SearchOrder, SettingsThatSpillFarMoreThanTheStartComeLast) {
    EXPECT_EQ(search("k", R"(defines = { SPILLED = "items <= 3 ? 2000 : items == 8 ? 1000 : 1200" })", 1), Value(3.0));
    ASSERT_EQ(screened.size(), 8U);
    EXPECT_THAT(std::vector(screened.end() - 3, screened.end()), testing::UnorderedElementsAre(1, 2, 3));
}

TEST_F(SearchOrder, ASettingWhoseScreeningWasMostlyDisturbedStillReachesTheFinal) {
    EXPECT_EQ(search("disturbed", "", 0), Value(3.0));
}

TEST_F(StoppedSearch, GoesOnWithTheStartAndWhatItHasNotTried) {
    ASSERT_EQ(first.size(), 5U);
    const Outcome outcome = search();
    std::vector<std::uint64_t> both = first;
    both.insert(both.end(), screened.begin(), screened.end());
    EXPECT_THAT(both, testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 8));
    EXPECT_EQ(outcome.run.points.size(), 8U);
    EXPECT_EQ(outcome.tuning.triedEarlier, 4U);
    const PointResult& best = outcome.run.points.at(outcome.tuning.best.value());
    EXPECT_EQ(best.settings.at("items"), Value(3.0));
    EXPECT_THAT(best.note, HasSubstr("Measured again in the final"));
    EXPECT_THAT(best.note, testing::Not(HasSubstr("earlier")));

    search();
    EXPECT_EQ(screened.size(), 8U) << "a finished search starts afresh";
}

TEST_F(StoppedSearch, IsForgottenOnRequest) {
    request.startsAfresh = true;
    EXPECT_EQ(search().tuning.triedEarlier, 0U);
    EXPECT_EQ(screened.size(), 8U);
}

TEST_F(StoppedSearch, SaysNothingOfAnEditOrAnotherDriver) {
    const TuneRequest same = request;
    request.setup.scenario = scenarioWith("edited ");
    EXPECT_EQ(search().tuning.triedEarlier, 0U);
    request = same;
    request.setup.device.driver += ".1";
    EXPECT_EQ(search().tuning.triedEarlier, 0U);
    request = same;
    EXPECT_EQ(search().tuning.triedEarlier, 4U);
}

TEST_F(StoppedSearch, LosesOnlyTheLineThatAKillCutShort) {
    const std::string path = journal().path();
    std::filesystem::resize_file(path, std::filesystem::file_size(path) - 9);
    search(3);
    EXPECT_THAT(screened, ElementsAre(8, first.back(), testing::_));
    EXPECT_EQ(search().tuning.triedEarlier, 5U);
}

TEST_F(StoppedSearch, IsForgottenAfterAMonthAndLeavesOtherFilesAlone) {
    const std::filesystem::path path = journal().path();
    const std::filesystem::path notes = path.parent_path() / "notes.jsonl";
    std::ofstream(notes) << "mine";
    for (const std::filesystem::path& file : {path, notes})
        last_write_time(file, last_write_time(file) - std::chrono::days(32));
    EXPECT_EQ(search().tuning.triedEarlier, 0U);
    EXPECT_TRUE(remove(notes));
}

} // namespace
} // namespace ks::test
