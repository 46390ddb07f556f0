#include "core/report/output_file.h"
#include "core/report/saved_run.h"
#include "tests/explain/explained.h"
#include "tests/support/child_process.h"

#include <QString>

#include <filesystem>

namespace ks::test {
namespace {

using testing::HasSubstr;
using ExplainCommand = Explained;

TEST_F(ExplainCommand, WritesTheContractsColumnsASavedRunAndAReport) {
    write("out[i] = in[8 * i % n];");
    const ProcessResult done =
        kernelscope({"explain", folder.path(), "--set", "n=16777216", "--like", "NVIDIA", "--csv", "-", "--json",
                     folder.path("run.json"), "--html", folder.path("run.html")});
    EXPECT_EQ(done.status, 0) << done.errors;
    EXPECT_THAT(done.output,
                testing::StartsWith(
                    "scenario,device,variant,rank,cause,file,line,buffer,value,unit,gain,gain_basis,lesson,note"));
    EXPECT_THAT(
        done.output,
        testing::ContainsRegex(
            ",a typical NVIDIA GPU,k,1,scattered-access,k.cl,3,in,32,sectors per request,[0-9.]+,estimated,stride,"));
    EXPECT_THAT(done.output, testing::ContainsRegex(",k,2,memory-bound,,,,0[.][0-9]+,share,,,"));
    EXPECT_THAT(folder.read("run.html"), HasSubstr("touch 32 sectors of 32 bytes, where 4 would do"));

    const SavedRun saved = readSavedRun(folder.path("run.json"));
    EXPECT_EQ(saved.run.points.at(0).status, Status::Skipped) << "nothing was measured";
    EXPECT_EQ(causesOf(saved.run.diagnoses.at(0)), "scattered-access:3 memory-bound");
    EXPECT_EQ(runJson(saved), folder.read("run.json"));
    EXPECT_THROW(parseSavedRun(replaced(runJson(saved), "\"unit\":32", "\"unit\":0"), "run.json"), ProblemError);
}

TEST_F(ExplainCommand, FailsForAKernelThatDoesNotBuildAndReplacesNoSource) {
    write("out[i] = missing;");
    const ProcessResult done = kernelscope({"explain", folder.path(), "--like", "amd"});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.output, HasSubstr("k.cl:3"));
    EXPECT_EQ(kernelscope({"explain", folder.path(), "--html", folder.path("k.cl")}).status, 2);
    EXPECT_EQ(kernelscope({"explain", folder.path(), "--like", "apple"}).status, 2);
}

TEST_F(ExplainCommand, MeasuresAGpusDoublePrecisionBeforeItJudgesAKernelByIt) {
    // A CPU that plays a GPU is half as fast in double precision, as a server's card is, and not a 64th.
    const ScopedVariable noProfile("XDG_CACHE_HOME", folder.path("cache"));
    const ScopedVariable layer("OPENCL_LAYERS", FAULT_LAYER);
    const ScopedVariable fault("FAULT", "gpu-intel");
    const ScopedVariable place("FAULT_FOLDER", folder.path());
    const ProcessResult done =
        kernelscope({"explain", "intensity", "--variant", "double", "--set", "steps=256", "--set", "data_bytes=1MiB"});
    EXPECT_THAT(done.output, testing::ContainsRegex("of the FP64 peak of [0-9]"));
    EXPECT_THAT(done.output, testing::Not(HasSubstr("ends sooner than")));
}

TEST_F(ExplainCommand, UsesStoredPeaksButTestsThemAgainBeforeItClearsAKernel) {
    const ScopedVariable noProfile("XDG_CACHE_HOME", folder.path("cache"));
    const auto explainCopy = [&] {
        const ProcessResult done = kernelscope({"explain", "transpose", "--variant", "copy", "--set", "size=1024"});
        return QString::fromStdString(done.output).simplified().toStdString();
    };
    explainCopy();
    const std::string stored = std::filesystem::directory_iterator(folder.path("cache/kernelscope/speeds"))->path();
    writeFile(stored, R"({"bytes": 7e15, "flops": 7e15})");
    EXPECT_THAT(explainCopy(), HasSubstr("of the memory peak of 7.00 PB/s"));
    writeFile(stored, R"({"bytes": 7e3, "flops": 7e3})");
    EXPECT_THAT(explainCopy(), testing::ContainsRegex("of the memory peak of [0-9.]+ GB/s"));
}

TEST_F(ExplainCommand, DoesNotStartALaunchThatWouldTakeMinutes) {
    const ScopedVariable noProfile("XDG_CACHE_HOME", folder.path("cache"));
    const ProcessResult done = kernelscope({"explain", "matmul", "--variant", "naive", "--set", "size=4096"});
    EXPECT_THAT(done.output, HasSubstr("1. Scattered access at plain.cl:10, b"));
    EXPECT_THAT(done.output, HasSubstr("so it was not measured"));
}

} // namespace
} // namespace ks::test
