#include "core/scenario/library.h"
#include "tests/kernels/host_model.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

struct Simulation {
    std::string output;
    std::string complaints;
};

/// Oclgrind exits with 0 whatever it finds, so its log is what counts.
Simulation simulate(const std::string& scenario, const std::vector<std::string>& cases) {
    const QTemporaryDir folder;
    QFile log(folder.filePath("log"));
    QStringList arguments{"--data-races", "--uninitialized", "--max-errors", "5", "--log", log.fileName()};
    // The optimiser may delete a faulty access, and emits instructions that Oclgrind 21.10 cannot follow.
    arguments << "--build-options"
              << "-cl-opt-disable";
    arguments << KERNELSCOPE_BIN_DIR "/kernelscope-run-once" << QString::fromStdString(scenario);
    for (const std::string& assignments : cases)
        arguments << QString::fromStdString(assignments);

    QProcess oclgrind;
    oclgrind.setProcessChannelMode(QProcess::MergedChannels);
    oclgrind.start("oclgrind", arguments);
    EXPECT_TRUE(oclgrind.waitForFinished(-1)) << "oclgrind: " << oclgrind.errorString().toStdString();
    const std::string output = oclgrind.readAll().toStdString();
    EXPECT_TRUE(oclgrind.exitStatus() == QProcess::NormalExit && oclgrind.exitCode() == 0) << output;
    EXPECT_TRUE(log.open(QIODevice::ReadOnly));
    return {output, log.readAll().toStdString()};
}

class UnderOclgrind : public testing::TestWithParam<std::string> {};

TEST_P(UnderOclgrind, NoKernelStraysRacesOrReadsUninitialisedValues) {
    const HostModel& model = modelNamed(GetParam());
    const Simulation simulation = simulate(model.id, model.tinyCases);
    EXPECT_TRUE(simulation.complaints.empty()) << simulation.complaints;
    for (const Variant& variant : openScenario(model.id)->variants)
        EXPECT_THAT(simulation.output, HasSubstr(variant.info.name + " ran on Oclgrind"));
}

INSTANTIATE_TEST_SUITE_P(Experiments, UnderOclgrind, testing::ValuesIn(modelNames()),
                         [](const auto& named) { return named.param; });

std::string complaintsAbout(const std::string& fault) {
    return simulate(KERNELSCOPE_SOURCE_DIR "/tests/kernels/faulty", {"fault=" + fault}).complaints;
}

TEST(OclgrindHarness, CatchesAWritePastTheEnd) {
    EXPECT_THAT(complaintsAbout("overrun"), HasSubstr("Invalid write"));
}

TEST(OclgrindHarness, CatchesAMissingBarrier) {
    EXPECT_THAT(complaintsAbout("race"), HasSubstr("data race"));
}

TEST(OclgrindHarness, CatchesAnUninitialisedValue) {
    EXPECT_THAT(complaintsAbout("uninitialised"), HasSubstr("Uninitialized value"));
}

} // namespace
} // namespace ks::test
