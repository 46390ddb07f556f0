#include "core/authoring/draft_manifest.h"
#include "tests/authoring/device_fixture.h"
#include "tests/support/child_process.h"

#include <filesystem>

namespace ks::test {
namespace {

using testing::HasSubstr;

class NewExperiment : public OnDevice {
protected:
    Draft draftOf(const std::string& source) {
        return draftFrom({folder.write("k.cl", source)}, device, [this](const ProgramPlan& program) {
            return m_compiler->inspect({device.address, program}, {});
        });
    }

    /// "global | local | argument=amount:fill ...", and the status of a small launch if it is not ok.
    std::string guessesFor(const std::string& source) {
        const Draft draft = draftOf(source);
        const DraftKernel& kernel = draft.kernels.front();
        std::string text = kernel.global + " | " + kernel.local + " |";
        for (const DraftArgument& one : kernel.arguments) {
            const std::array<std::string, 5> fills{":out", "", ":zero", ":iota", ":<" + one.fillDetail};
            text += ' ' + one.parameter.name + '=' + one.amount +
                    (one.hasContents() ? fills.at(static_cast<std::size_t>(one.fill)) : "");
        }
        saveDraft(draft, folder.path("out"));
        for (const PointResult& point : measure("out", {{"n", 256.0}}).run.points)
            text += point.status == Status::Ok && point.note.starts_with("Compared only") ? "" : " !" + point.note;
        return text;
    }

private:
    std::unique_ptr<Executor> m_compiler = runnerExecutors()("");
};

TEST_F(NewExperiment, SizesAReductionsPartialSumsAndLocalMemory) {
    EXPECT_EQ(guessesFor(R"(kernel void sum(global const T* in, global T* sums, local T* scratch) {
    const uint lid = get_local_id(0);
    scratch[lid] = in[2 * get_global_id(0)] + in[2 * get_global_id(0) + 1];
    for (uint step = get_local_size(0) / 2; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < step) scratch[lid] += scratch[lid + step];
    }
    if (lid == 0) sums[get_group_id(0)] = scratch[0];
})"),
              "n | group | in=2 * n sums=ceil(n / group):out scratch=4 * group");
}

TEST_F(NewExperiment, KeepsIndicesInRangeAndZeroesWhatIsAddedTo) {
    EXPECT_EQ(
        guessesFor(
            R"(kernel void count(global const int* starts, global const uint* picks, global const uint* keys, global uint* bins) {
    const int row = get_global_id(0);
    for (int j = starts[row]; j < starts[row + 1]; ++j) atomic_inc(&bins[keys[picks[j]]]);
})"),
        "n | group | starts=n + 1:iota picks=n:<n keys=n:<256 bins=256:zero");
}

TEST_F(NewExperiment, TiesAMissingTileSizeToTheWorkGroup) {
    EXPECT_EQ(guessesFor(R"(#define AT(row, column) ((row) * width + (column))
static float fetch(global const float* from, int at) { return from[at]; }
kernel void turn(global float* out, global const float* in, int width) {
    local float tile[TILE][TILE];
    const int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = fetch(in, AT(get_group_id(1) * TILE + y, get_group_id(0) * TILE + x));
    barrier(CLK_LOCAL_MEM_FENCE);
    out += get_group_id(0) * TILE * width;
    out[AT(y, get_group_id(1) * TILE + x)] = tile[x][y];
})"),
              "n, n | side, side | out=n^2:out in=n^2 width=n");
    EXPECT_THAT(folder.read("out/scenario.toml"), HasSubstr("defines = { TILE = \"side\" }"));
}

TEST_F(NewExperiment, WidensTheLaunchToItsGuardAndResetsInPlaceStructs) {
    EXPECT_EQ(guessesFor(R"(typedef struct { float4 at, speed; } Body;
kernel void step(global Body* bodies, uint rows, uint columns, float dt) {
    const uint i = get_global_id(0);
    if (i >= rows * columns) return;
    bodies[i].at = bodies[i].at + dt * bodies[i].speed;
})"),
              "n^2 | group | bodies=8 * n^2 rows=n columns=n dt=0.01");
    EXPECT_THAT(folder.read("out/scenario.toml"), HasSubstr("reset = true"));
}

TEST_F(NewExperiment, LaunchesOneGroupOfAKernelThatKnowsNoOther) {
    EXPECT_EQ(guessesFor(R"(kernel void spread(global float* data, int size) {
    for (int dx = -size; dx <= size; ++dx) data[get_local_id(0)] *= 2;
})"),
              "group | group | data=group size=2");
}

TEST_F(NewExperiment, GivesEachOfSeveralKernelsAVariantInItsOwnDimensions) {
    const Draft draft = draftOf(R"(#ifdef SINGLE_PRECISION
typedef float real;
typedef float4 real4;
#else
#error Which precision?
#endif
kernel void cube(global real* out, int nx, int ny) { out[(get_global_id(2) * ny + get_global_id(1)) * nx + get_global_id(0)] = 1; }
kernel __attribute__((reqd_work_group_size(48, 1, 1))) void line(global real4* out) { out[get_global_id(0)] = 2; }
typedef struct { int a, b; char c; } Odd;
kernel void odd(global real* out, Odd odd) { *out = odd.c; })");
    ASSERT_EQ(draft.kernels.size(), 3);
    EXPECT_EQ(draft.kernels[0].global, "n, n, n");
    EXPECT_EQ(draft.kernels[0].arguments[0].amount, "n^3");
    EXPECT_EQ(draft.kernels[1].global, "round_up(n^2, 48)");
    EXPECT_EQ(draft.kernels[1].arguments[0].type, "float4");
    saveDraft(draft, folder.path("out"));
    EXPECT_EQ(measure("out", {{"n", 32.0}}).statuses(), "cube:ok line:ok");
    EXPECT_THAT(folder.read("out/scenario.toml"),
                HasSubstr("# 'odd' is left out. A manifest cannot give its argument 'odd'"));
}

TEST_F(NewExperiment, CarriesHeadersFromAboveAndRunsNothing) {
    folder.write("common/value.h", "#define VALUE 1\r\n");
    folder.write("inc/id.h", "#define ID get_global_id(0)");
    const std::string source = folder.write(
        "src/my \"k\".cl", "\xEF\xBB\xBF#include \"../common/value.h\"\r\n#include <id.h>\r\n"
                           "kernel void k(global int* out) { if (ID == 0) printf(\"it ran\"); out[ID] = VALUE; }");
    const ProcessResult made =
        kernelscope({"new", source, "--out", folder.path("out"), "--options", "-I " + folder.path("inc")});
    ASSERT_EQ(made.status, 0) << made.errors;
    EXPECT_THAT(made.output + made.errors, testing::Not(HasSubstr("it ran")));
    for (const char* gone : {"common", "inc", "src"})
        std::filesystem::remove_all(folder.path(gone));
    EXPECT_EQ(measure("out", {{"n", 256.0}}).statuses(), "k:ok");
}

TEST_F(NewExperiment, OverwritesNothingAndDoesNotGuessAwayAMistake) {
    const std::string source = folder.write("k.cl", "kernel void k(global int* out) { out[get_global_id(0)] = 1; }");
    folder.write("taken/scenario.toml", "mine");
    const ProcessResult refused = kernelscope({"new", source, "--out", folder.path("taken")});
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(folder.read("taken/scenario.toml"), "mine");
    EXPECT_FALSE(std::filesystem::exists(folder.path("taken/k.cl")));
    EXPECT_EQ(kernelscope({"new", source, "--out", folder.path()}).status, 0);

    EXPECT_THAT(problemOf([&] { draftOf("kernel void k(global int* out) { out[idx] = 1; }"); }),
                HasSubstr("undeclared identifier 'idx'"));
    EXPECT_THAT(problemOf([&] { draftOf("int nothing(void) { return 0; }"); }), HasSubstr("There is no kernel"));
}

} // namespace
} // namespace ks::test
