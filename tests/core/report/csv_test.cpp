#include "core/report/chrome_trace.h"
#include "core/report/csv.h"
#include "core/report/output_file.h"
#include "core/report/run_text.h"
#include "tests/support/csv_reader.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <sys/resource.h>

#include <csignal>

namespace ks {
namespace {

Run twoPointRun() {
    Run run{.experiment = {.id = "demo", .parameters = {{.name = "n"}, {.name = "mode", .choices = {"a"}}}},
            .device = {.name = "GPU, \"big\""}};
    const Settings settings{{"n", -4294967296.0}, {"mode", "a"}};
    run.points = {{"fast", settings, Status::Ok, Verified::Yes, "", {.bytes = 1000}, {{1e-6, 2e-6}, {4e-6, 6e-6}}},
                  {"bad", settings, Status::BuildError, Verified::Unchecked, "line 1\nline 2"}};
    run.points[0].summarise();
    return run;
}

} // namespace

TEST(Csv, KeepsTheContract) {
    EXPECT_EQ(pointsCsv(twoPointRun()),
              "scenario,device,variant,n,mode,status,verified,samples,time_s,time_low_s,time_high_s,wall_s,bytes_per_s,"
              "flop_per_s,note\r\n"
              "demo,\"GPU, \"\"big\"\"\",fast,-4294967296,a,ok,yes,2,2.5e-06,1e-06,4e-06,4e-06,400000000,,\r\n"
              "demo,\"GPU, \"\"big\"\"\",bad,-4294967296,a,build_error,unchecked,0,,,,,,,\"line 1\nline 2\"\r\n");
    EXPECT_THAT(test::csvColumn(samplesCsv(twoPointRun()), "time_s"), testing::ElementsAre("1e-06", "4e-06"));
}

RC_GTEST_PROP(Csv, AnyTextStaysOneCellAndNoFormula, ()) {
    const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("=+-@,;\"\r\n\t a1")));
    ks::Run run = twoPointRun();
    run.experiment.id = run.device.name = run.points[1].variant = run.points[1].note = text;
    run.points[1].settings["mode"] = text;
    const std::string csv = pointsCsv(run);
    for (const char* column : {"scenario", "device", "variant", "mode", "note"}) {
        const std::string cell = test::csvColumn(csv, column).at(1);
        RC_ASSERT(cell == text || cell == '\'' + text);
        const std::size_t first = cell.find_first_not_of(" \t\r\n");
        RC_ASSERT(first == std::string::npos || cell.find_first_of("=+-@") != first);
    }
}

TEST(RunText, SendsNoControlCodeToTheTerminal) {
    ks::Run run = twoPointRun();
    run.points[1].variant = run.points[1].note = run.device.name = "a\033[2Jb";
    EXPECT_THAT(runText(run, {}),
                testing::AllOf(testing::HasSubstr("a[2Jb"), testing::Not(testing::HasSubstr("\033"))));
}

TEST(ChromeTrace, HoldsEachLaunchInMicroseconds) {
    ks::Run run = twoPointRun();
    run.points[0].timeline = {{"a\"", 0, 0, 1e-6, 2e-6, 5e-6}, {"b", 1, 1e-6, 2e-6, 8e-6, 9e-6}};
    const auto trace = QJsonDocument::fromJson(QByteArray::fromStdString(chromeTrace(run, run.points[0].settings)));
    QString phases;
    std::vector<double> times;
    for (const QJsonValue event : trace["traceEvents"].toArray()) {
        phases += event["ph"].toString();
        if (event["ph"] == "X")
            times.insert(times.end(), {event["ts"].toDouble(), event["dur"].toDouble()});
    }
    EXPECT_EQ(phases.toStdString(), "MMXbebeMXbebe");
    EXPECT_THAT(times, testing::Pointwise(testing::DoubleNear(1e-9), {2.0, 3.0, 8.0, 1.0}));
}

TEST(OutputFile, AFailedWriteLeavesTheOldFileAndNothingElse) {
    const test::TemporaryFolder folder;
    const std::string path = folder.write("old.csv", "precious");
    requireWritable(path);

    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit full{1000, before.rlim_max};
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    setrlimit(RLIMIT_FSIZE, &full);
    const std::string large = test::problemOf([&] { writeFile(path, std::string(100'000, 'x')); });
    const std::string buffered = test::problemOf([&] { writeFile(path, std::string(2000, 'x')); });
    setrlimit(RLIMIT_FSIZE, &before);

    EXPECT_THAT(large, testing::HasSubstr("Cannot write '" + path));
    EXPECT_THAT(buffered, testing::HasSubstr("Cannot write '" + path));
    EXPECT_EQ(folder.read("old.csv"), "precious");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    writeFile(path, "new");
    EXPECT_EQ(folder.read("old.csv"), "new");
}

} // namespace ks
