#include "tests/authoring/new_experiment.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

TEST_F(NewExperiment, GivesValuesWithWhichASlipInAFormulaShows) {
    const std::string source = R"(kernel void k(global float* y, global const float* x, float a, float b, float sigma) {
    const int i = get_global_id(0);
    y[i] = (a * x[i] + b * y[i]) / sigma;
})";
    EXPECT_EQ(verdictOnEdit(source, "a * x[i] + b * y[i]", "b * y[i] + a * x[i]"), "ok/yes");
    EXPECT_EQ(verdictOnEdit(source, "a * x[i] + b * y[i]", "b * x[i] + a * y[i]"), "wrong/no");
    EXPECT_EQ(verdictOnEdit(source, "a * x[i]", "(1 - a) * x[i]"), "wrong/no");
    EXPECT_EQ(verdictOnEdit(source, "/ sigma", "* sigma"), "wrong/no");
}

TEST_F(NewExperiment, GivesNegativeValuesToAKernelThatTreatsThemSpecially) {
    const std::string source = R"(kernel void k(global float* out, global const float* in) {
    const int i = get_global_id(0);
    const float x = in[i];
    out[i] = RESULT + 3;
})";
    for (const std::string result :
         {"fabs(x)", "fmax(x, 0.0f)", "(x > 0 ? x : 0.1f * x)", "(x < 0.f) + x", "isgreater(x, 0) * x"})
        EXPECT_EQ(verdictOnEdit(replaced(source, "RESULT", result), result, "x"), "wrong/no") << result;
    EXPECT_EQ(verdictOnEdit(replaced(source, "RESULT", "fabs(x)"), "fabs(x)", "fmax(x, -x)"), "ok/yes");
    for (const std::string result : {"x", "fmin(sqrt(x), 0.5f)", "fabs(1 / (x + in[0]))"}) {
        const Draft draft = draftOf(replaced(source, "RESULT", result));
        EXPECT_EQ(draft.kernels.at(0).arguments.at(1).fill, DraftFill::Random) << result;
    }
}

TEST_F(NewExperiment, KeepsNegativeValuesFromAKernelThatMakesAnIndexOfThem) {
    const Draft draft = draftOf(R"(kernel void k(global float* out, global const float* in, global const float* table) {
    out[get_global_id(0)] = table[min((int)(in[get_global_id(0)] * 16), 15)];
})");
    EXPECT_EQ(draft.kernels.at(0).arguments.at(1).fill, DraftFill::Random);
}

TEST_F(NewExperiment, ChecksThatAnEditLeavesAnInputAlone) {
    const std::string source = R"(kernel void k(global float* out, global float* in) {
    const int i = get_global_id(0);
    out[i] = 2 * in[i] + 1;
})";
    EXPECT_EQ(verdictOnEdit(source, "2 * in[i]", "in[i] + in[i]"), "ok/yes");
    EXPECT_EQ(verdictOnEdit(source, "2 * in[i]", "(in[i] *= 2)"), "wrong/no");
}

TEST_F(NewExperiment, DoesNotLetSinglePrecisionPassForDoubles) {
    const std::string source = R"(#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double* out, global const double* in) {
    const double x = in[get_global_id(0)];
    out[get_global_id(0)] = exp(x);
})";
    EXPECT_EQ(verdictOnEdit(source, "exp(x)", "exp(x / 3) * exp(2 * x / 3)"), "ok/yes");
    EXPECT_EQ(verdictOnEdit(source, "exp(x)", "exp((float)x)"), "wrong/no");
}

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
        "n | group | starts=n + 1:fives picks=5 * n:<n keys=n:<256 bins=256:zero");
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

TEST_F(NewExperiment, KeepsAPrivateArraysMissingLengthFromGrowingWithTheLaunch) {
    const auto draftWith = [&](const std::string& length) {
        return draftOf("kernel void rows(global float* out, global const float* in, int radius) {\n    float row[" +
                       length + R"(], sum = 0;
    for (int x = 0; x < radius; ++x) row[x] = in[get_global_id(0) + x];
    for (int x = 0; x < radius; ++x) sum += row[radius - 1 - x];
    out[get_global_id(0)] = sum;
})");
    };
    EXPECT_EQ(draftWith("ROW_SIZE").kernels.at(0).defines, "ROW_SIZE=1024");
    const Draft draft = draftWith("ROW_SIZE + 1");
    EXPECT_EQ(draft.kernels.at(0).defines, "ROW_SIZE=1024");
    saveDraft(draft, folder.path("out"));
    EXPECT_EQ(measure("out", {{"n", draft.parameters.front().values.back()}}).statuses(), "rows:ok");
}

TEST_F(NewExperiment, GivesAKernelThatSharesOneColumnAWorkGroupOfOneColumn) {
    EXPECT_THAT(
        guessesFor(R"(kernel void flip(global float* out, global const float* in, local float* column, int width) {
    const int at = get_global_id(1) * width + get_global_id(0);
    column[get_local_id(1)] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = column[get_local_size(1) - 1 - get_local_id(1)];
})"),
        testing::AllOf(HasSubstr("| 1, 64 |"), testing::Not(HasSubstr("!"))));
}

TEST_F(NewExperiment, LaunchesOneLayerOfAKernelWhoseLayersWriteTheSamePlace) {
    EXPECT_EQ(guessesFor(R"(kernel void layer(global float* out, global const float* in, int width) {
    const int at = get_global_id(1) * width + get_global_id(0);
    out[at] = in[get_global_id(2) * width * width + at];
})"),
              "n, n, 1 | 4, 4, 1 | out=n^2:out in=n^2 width=n");
}

TEST_F(NewExperiment, LaunchesOneWorkGroupForEachRowThatAWorkGroupAddsUp) {
    EXPECT_EQ(
        guessesFor(R"(kernel void rowSums(global float* sums, global const float* in, local float* parts, int width) {
    const int lane = get_local_id(0), lanes = get_local_size(0), row = get_global_id(1);
    local float* own = parts + get_local_id(1) * lanes;
    own[lane] = 0;
    for (int x = get_global_id(0); x < width; x += get_global_size(0))
        own[lane] += in[row * width + x];
    for (int rest = lanes / 2; rest > 0; rest /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < rest)
            own[lane] += own[lane + rest];
    }
    if (lane == 0)
        sums[row] = own[0];
})"),
        "8, n | 8, 8 | sums=n:out in=n^2 parts=256 width=n");
}

TEST_F(NewExperiment, DoesNotHideARaceByKeepingTheKernelFromItsInput) {
    EXPECT_THAT(guessesFor(R"(kernel void k(global float* sums, global const float* in, local float* parts, int width) {
    const int lane = get_local_id(0), lanes = get_local_size(0);
    parts[lane] = 0;
    if (lane < width)
        parts[lane] = in[get_global_id(0)];
    for (int rest = lanes / 2; rest > 0; rest /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < rest)
            parts[lane] += parts[lane + rest];
    }
    if (lane == 0)
        sums[get_group_id(0) / 2] = parts[0];
})"),
                testing::AllOf(HasSubstr("width=n !"), HasSubstr("and another writes it")));
}

TEST_F(NewExperiment, DoesNotHideARaceWithLoopsTooLongToSimulate) {
    EXPECT_THAT(guessesFor(R"(kernel void k(global float* out, global const float* in, int count) {
    const int i = get_global_id(0);
    float sum = 0;
    for (int at = 0; at < count; ++at)
        sum += in[i + at];
    for (int step = 0; step < 2; ++step)
        sum = step > 0 ? sin(sum) : cos(sum);
    out[i] = sum;
    out[i + 1] = sum;
})"),
                testing::AllOf(HasSubstr("count=n !"), HasSubstr("and another writes it")));
}

TEST_F(NewExperiment, StartsItsSweepWhereTheSimulatorCanSeeARaceThatNoValuesAvoid) {
    // The first and the last work-group do not meet, and at a real size the simulator gets through no more.
    const std::string kernel = R"(kernel void NAME(global float* grid, int n) {
    const int j = get_global_id(0);
    for (int i = 1; i < n; ++i) {
        float value = grid[(i - 1) * n + max(j - 1, 0)];
        for (int step = 0; step < 8; ++step)
            value = value * 0.5f + 0.25f;
        grid[i * n + j] = value;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
)";
    const Draft draft = draftOf(replaced(kernel, "NAME", "a") + replaced(kernel, "NAME", "b"));
    saveDraft(draft, folder.path("out"));
    const std::vector<double>& sizes = draft.parameters.front().values;
    SweepRequest sweep = quickSweep(openScenario(folder.path("out")), device);
    sweep.axes = {{"n", {sizes.begin(), sizes.end()}}};
    const Outcome outcome = drive(engine, sweep);
    EXPECT_EQ(outcome.run.points.size(), 2 * sizes.size());
    for (const PointResult& point : outcome.run.points)
        EXPECT_THAT(point.note, HasSubstr("They are in different work-groups")) << point.variant;
}

TEST_F(NewExperiment, GuessesTheUsualSizeOfAWarp) {
    const Draft draft =
        draftOf("kernel void k(global int* out) { out[get_global_id(0)] = get_global_id(0) % WARP_SIZE; }");
    EXPECT_EQ(draft.kernels.at(0).defines, "WARP_SIZE=32");
}

TEST_F(NewExperiment, KeepsAnImageWithinReachOfALaunchOfOneRow) {
    const Draft draft = draftOf(R"(kernel void row(global float* out, read_only image2d_t in) {
    const sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    out[get_global_id(0)] = read_imagef(in, nearest, (int2)(get_global_id(0), 0)).x;
})");
    saveDraft(draft, folder.path("out"));
    EXPECT_EQ(measure("out", {{"n", draft.parameters.front().values.back()}}).statuses(), "row:ok");
}

TEST_F(NewExperiment, GivesUnseenLocalMemoryRoomForTheWorkGroupThatItReallyHas) {
    const Draft draft = draftOf(R"(kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void rows(global float* out, local float4* spare, int width) { out[get_global_id(1) * width + get_global_id(0)] = 1; })");
    EXPECT_EQ(draft.kernels.at(0).arguments.at(1).amount, "16384");
}

TEST_F(NewExperiment, WidensTheLaunchToItsGuardAndFillsStructsByField) {
    EXPECT_EQ(guessesFor(R"(typedef struct { float4 at, speed; } Body;
kernel void step(global Body* bodies, uint rows, uint columns, float dt) {
    const uint i = get_global_id(0);
    if (i >= rows * columns) return;
    bodies[i].at = bodies[i].at + dt * bodies[i].speed;
})"),
              "round_up(n^2, group) | group | bodies=n^2:{at=random, speed=random} rows=n columns=n dt=0.012");
}

TEST_F(NewExperiment, LaunchesOneGroupOfAKernelThatKnowsNoOther) {
    // Its work grows with the work-group, so that size is fixed and not offered for tuning.
    EXPECT_EQ(guessesFor(R"(kernel void spread(global float* data, int size) {
    for (int dx = -size; dx <= size; ++dx) data[get_local_id(0)] += 2;
})"),
              "64 | 64 | data=64 size=n");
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
kernel void odd(global real* out, image1d_t odd) { *out = get_image_width(odd); })");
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

TEST_F(NewExperiment, WidensAStrideInBytesUntilRowsOfFloatsLieApart) {
    EXPECT_EQ(
        guessesFor(
            R"(kernel void flip(global const uchar* src, int src_step, global uchar* dst, int dst_step, int rows, int cols) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < cols && y < rows) *(global float*)(dst + y * dst_step + 4 * x) = -*(global const float*)(src + y * src_step + 4 * x);
})"),
        "round_up(n, group_x), round_up(n, group_y) | group_x, group_y | src=n^2 src_step=4 * n dst=n^2:out dst_step=4 "
        "* n rows=n cols=n");
    EXPECT_THAT(folder.read("out/scenario.toml"), HasSubstr("type = \"float\""));
}

TEST_F(NewExperiment, FindsTheValuesThatAKernelWaitsFor) {
    EXPECT_EQ(guessesFor(R"(kernel void visit(global const int* marks, global float* cost, int round) {
    if (marks[get_global_id(0)] == round) cost[get_global_id(0)] += 1;
})"),
              "n | group | marks=n:signs cost=n round=1");
}

TEST_F(NewExperiment, LaunchesOneGroupWhereASecondWouldRepeatItsWork) {
    EXPECT_THAT(guessesFor(R"(kernel void last_step(global float* sums, global float* total) {
    sums[get_local_id(0)] *= 2;
    if (get_global_id(0) == 0) *total = 7;
})"),
                testing::StartsWith("64 | 64 | sums=64 total=1:out"));
    EXPECT_THAT(folder.read("out/scenario.toml"), HasSubstr("launched as one work-group"));
}

TEST_F(NewExperiment, SizesTheBuffersOfAKernelWithLongWorkItemsAfterItsBarrier) {
    const Draft draft = draftOf(R"(kernel void smooth(global float* out, global const float* in) {
    local float tile[16][16];
    const int x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * 5000 + get_global_id(0);
    tile[y][x] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < 700; ++j) sum += tile[(y + j) % 16][(x + j / 16) % 16];
    out[at] = sum;
})");
    saveDraft(draft, folder.path("out"));
    EXPECT_EQ(draft.kernels[0].bytes, "8 * n^2");
    EXPECT_EQ(measure("out", {{"n", 256.0}}).statuses(), "smooth:ok");
}

TEST_F(NewExperiment, LaysOutAUnionWithNoName) {
    EXPECT_THAT(guessesFor(R"(typedef struct { float4 at; union { long id; int low; }; int rest[3]; } Body;
kernel void move(global Body* bodies) { bodies[get_global_id(0)].at += 1; })"),
                testing::MatchesRegex(R"(.*at=random, id=[^,]*, rest=[^!]*)"));
}

TEST_F(NewExperiment, SimulatesImagesOfIntegers) {
    const Draft draft = draftOf(R"(kernel void copy(read_only image2d_t in, write_only image2d_t out) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(out, at, read_imageui(in, at));
})");
    EXPECT_EQ(draft.kernels[0].bytes, "8 * n^2") << draft.kernels[0].remark;
}

TEST_F(NewExperiment, KeepsAValueWithinAnArrayOfFixedLength) {
    EXPECT_THAT(guessesFor(R"(kernel void taps(global float* out, global const float* in, int length) {
    float window[40];
    for (int j = 0; j < length; ++j) window[j] = in[get_global_id(0) + j];
    out[get_global_id(0)] = window[get_global_id(0) % length];
})"),
                testing::MatchesRegex(".* length=(2|16)"));
}

TEST_F(NewExperiment, EndsItsSizesWhereAnArrayOfFixedLengthDoes) {
    const Draft draft = draftOf(R"(kernel void reverse(global int* out, global const int* in, int size) {
    int all[512];
    for (int j = 0; j < size; ++j) all[j] = in[j];
    for (int j = 0; j < size; ++j) out[j] = all[size - 1 - j];
})");
    EXPECT_THAT(draft.parameters.at(0).values, testing::ElementsAre(256, 512));
    EXPECT_EQ(draft.kernels.at(0).arguments.at(2).amount, "n");
    EXPECT_THAT(draft.kernels[0].remark, testing::AllOf(HasSubstr("must not pass 512"), HasSubstr("all[512]")));
}

TEST_F(NewExperiment, IsOneWorkGroupWideWhereTheKernelCannotTellMoreApart) {
    EXPECT_THAT(guessesFor(R"(kernel void rows(global float* data) {
    data[get_global_id(1) * get_local_size(0) + get_local_id(0)] *= 2;
})"),
                testing::MatchesRegex("(side|8), n \\| [^!]*"));
}

TEST_F(NewExperiment, TakesTheBoundOfNestedLoopsForAWindowAndNotForTheSize) {
    EXPECT_THAT(guessesFor(R"(kernel void pool(global float* out, global const float* in, int size, int width) {
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int j = 0; j < size; ++j)
        for (int k = 0; k < size; ++k) sum += in[(y + j) * width + x + k];
    out[y * width + x] = sum;
})"),
                testing::EndsWith("size=4 width=n"));
}

TEST_F(NewExperiment, ShrinksAWorkGroupThatIsTooLongToSimulate) {
    EXPECT_THAT(guessesFor(R"(kernel void pairs(global float* out, global const float* in) {
    local float tile[1024];
    float sum = 0;
    for (int first = 0; first < get_global_size(0); first += get_local_size(0)) {
        tile[get_local_id(0)] = in[first + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < get_local_size(0); ++j) sum += tile[j] / (1 + in[get_global_id(0)]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sum;
})"),
                testing::EndsWith("| 16 | out=n:out in=n"));
}

TEST_F(NewExperiment, SeesAnExtentGrowBehindALargeConstant) {
    EXPECT_THAT(guessesFor("kernel void row(global float* a) { a[8192 + get_global_id(0)] *= 2; }"),
                HasSubstr("a=n + 8192"));
}

TEST_F(NewExperiment, GivesOneChannelToImagesOfWhichOnlyOneIsSet) {
    const Draft draft = draftOf(R"(kernel void grey(write_only image2d_t out) {
    float4 pixel;
    pixel.x = get_global_id(0) / 256.0f;
    write_imagef(out, (int2)(get_global_id(0), get_global_id(1)), pixel);
})");
    EXPECT_EQ(draft.kernels.at(0).arguments.at(0).type, "uchar");
    EXPECT_EQ(draft.kernels[0].remark, "");
}

TEST_F(NewExperiment, GivesFloatsAboveOneToAKernelThatWaitsForThem) {
    EXPECT_EQ(guessesFor("kernel void k(global float* a) { if (a[get_global_id(0)] > 5) a[get_global_id(0)] /= 2; }"),
              "n | group | a=n:counts");
}

TEST_F(NewExperiment, SaysWhatItCouldNotSettle) {
    const Draft idle =
        draftOf("kernel void k(global float* a) { if (a[get_global_id(0)] > 50) a[get_global_id(0)] = 0; }");
    EXPECT_THAT(idle.kernels[0].remark, HasSubstr("changed no buffer"));
    EXPECT_EQ(idle.kernels[0].bytes, "");
    EXPECT_THAT(
        draftOf("kernel void k(global float* a, local float* b) { b[get_local_id(0)] = a[0]; }").kernels[0].remark,
        HasSubstr("make it store its result"));
    const Draft foreign =
        draftOf("kernel void k(global float* a) { __asm__ volatile(\"nop\"); a[get_global_id(0)] = 1; }");
    EXPECT_THAT(foreign.kernels[0].remark,
                testing::AllOf(HasSubstr("The simulator cannot run 'k'"), HasSubstr("no work is declared")));
    EXPECT_EQ(foreign.kernels[0].bytes, "");
}

TEST_F(NewExperiment, MakesRoomInAnImageForAWorkItemThatWritesSeveralPixels) {
    const Draft draft = draftOf(R"(
        kernel void stretch(read_only image2d_t in, write_only image2d_t out) {
            const int2 at = (int2)(get_global_id(0), get_global_id(1));
            write_imagef(out, (int2)(at.x, 2 * at.y), read_imagef(in, at));
            write_imagef(out, (int2)(at.x, 2 * at.y + 1), read_imagef(in, at));
        })");
    EXPECT_EQ(draft.kernels.at(0).arguments.at(0).amount, "n, n");
    EXPECT_EQ(draft.kernels.at(0).arguments.at(1).amount, "n, 2 * n");
}

TEST_F(NewExperiment, MakesRoomInAnImageForAWorkItemThatReadsSeveralPixelsWithoutClamping) {
    const Draft draft = draftOf(R"(
        kernel void shrink(read_only image2d_t in, write_only image2d_t out) {
            const int2 at = (int2)(get_global_id(0), get_global_id(1));
            write_imagef(out, at, read_imagef(in, 2 * at) + read_imagef(in, 2 * at + 1));
        })");
    EXPECT_EQ(draft.kernels.at(0).arguments.at(0).amount, "2 * n, 2 * n");
    EXPECT_EQ(draft.kernels.at(0).arguments.at(1).amount, "n, n");
}

TEST_F(NewExperiment, GivesAWorkGroupOneRowIfOnlyWorkGroupsCanTellRowsApart) {
    EXPECT_EQ(guessesFor(R"(kernel void raise(global float* rows, global const float* bias, int width) {
    const int x = get_group_id(0) * get_local_size(0) + get_local_id(0);
    rows[get_group_id(1) * width + x] += bias[x];
})"),
              "n, n | 64, 1 | rows=n^2 bias=n width=n");
}

TEST_F(NewExperiment, GivesNegativeValuesBesideARootOrADivisionThatTheyDoNotHarm) {
    const std::string source = R"(kernel void k(global float* out, global const float* in, float scale) {
    const int i = get_global_id(0);
    out[i] = sqrt(fabs(in[i])) / scale + fmax(in[i], 0.0f);
})";
    EXPECT_EQ(verdictOnEdit(source, "fmax(in[i], 0.0f)", "in[i]"), "wrong/no");
}

TEST_F(NewExperiment, GivesNegativeValuesToSignedIntegersThatAreOnlyData) {
    const std::string source = R"(kernel void k(global int* out, global const int* in) {
    out[get_global_id(0)] = abs(in[get_global_id(0)] / 2);
})";
    EXPECT_EQ(verdictOnEdit(source, "abs(", "("), "wrong/no");
    EXPECT_EQ(verdictOnEdit(source, "/ 2", ">> 1"), "wrong/no");
    EXPECT_EQ(verdictOnEdit(source, "/ 2", "/ -2"), "ok/yes");
}

TEST_F(NewExperiment, VerifiesAKernelThatOnlyClears) {
    for (const std::string place : {"i", "4 * i"}) {
        const std::string source =
            "kernel void k(global float* out) { const int i = get_global_id(0); out[" + place + "] = 0; }";
        EXPECT_EQ(verdictOnEdit(source, "= 0;", "= i / 1000000;"), "ok/yes") << place;
        EXPECT_EQ(verdictOnEdit(source, "= 0;", "= i == 7;"), "wrong/no") << place;
        EXPECT_EQ(verdictOnEdit(source, "out[", "if (i != 7) out["), "wrong/no") << place;
    }
    const std::string scatter =
        "kernel void k(global int* out, global const int* at) { out[2 * at[get_global_id(0)]] = 0; }";
    EXPECT_EQ(verdictOnEdit(scatter, "2 * at[get_global_id(0)]", "at[get_global_id(0)] * 2"), "ok/yes");
}

TEST_F(NewExperiment, DoesNotTakeAComputedConstantForAFill) {
    for (const std::string value : {"in[i] > 1e9f", "i > 100000000 ? 1 : 0", "i < 0 ? gain : 0", "i / 100000000"}) {
        const std::string source = "kernel void k(global float* out, global const float* in, float gain) {\n"
                                   "const int i = get_global_id(0); out[i] = " +
                                   value + "; }";
        EXPECT_EQ(verdictOnEdit(source, value, "0"), "suspect/unchecked") << value;
    }
}

TEST_F(NewExperiment, GivesDivisorsThatAreNotZero) {
    EXPECT_EQ(guessesFor(R"(kernel void k(global int* mean, global const int* count) {
    mean[get_global_id(0)] = 100000 / count[get_global_id(0)];
})"),
              "n | group | mean=n:out count=n:counts");
}

TEST_F(NewExperiment, GivesValuesWithWhichTheResultsAreFinite) {
    const std::string source = R"(kernel void k(global float* out, global const float* in, float reach) {
    out[get_global_id(0)] = sqrt(reach - 3 - in[get_global_id(0)] / 2);
})";
    EXPECT_EQ(verdictOnEdit(source, "/ 2", "* 0.5f"), "ok/yes");
    EXPECT_EQ(verdictOnEdit(source, "/ 2", "/ 4"), "wrong/no");
}

TEST_F(NewExperiment, LaunchesOneWorkGroupWhereEachWouldStoreTheSameResults) {
    const Draft draft = draftOf(R"(kernel void k(global float* out, global const float* in, int n) {
    for (int i = get_local_id(0) + get_group_id(0) / 1000000; i < n; i += get_local_size(0))
        out[i] = 2 * in[i];
})");
    EXPECT_EQ(draft.kernels.at(0).global, draft.kernels.at(0).local);
}

TEST_F(NewExperiment, FindsAWorkGroupThatIsAMultipleOfThree) {
    const Draft draft = draftOf(R"(kernel void k(global float* out, global const float* in, local float* tile) {
    const int me = get_local_id(0), third = get_local_size(0) / 3;
    if (me < third)
        vstore3(vload3(me, in + get_group_id(0) * get_local_size(0)), me, tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[me];
})");
    EXPECT_EQ(draft.kernels.at(0).local, "96");
    EXPECT_THAT(draft.kernels.at(0).remark, testing::StartsWith("Check that it is meant for this work-group."));
}

TEST_F(NewExperiment, LeavesRoomInABufferWhereASearchDecidesTheIndex) {
    saveDraft(draftOf(R"(kernel void k(global float* out, global const float* places, global const float* limits,
                  global const float* draws, int n) {
    const int i = get_global_id(0);
    int found = 0;
    while (found < n - 1 && limits[found] < draws[i])
        ++found;
    out[i] = places[found];
})"),
              folder.path("out"));
    EXPECT_EQ(verdictOf(measure("out", {{"n", 65536.0}}).point("k")), "ok/unchecked");
}

TEST_F(NewExperiment, DoesNotHideARaceByLeavingAnOutputUnwritten) {
    const Draft draft = draftOf(R"(kernel void k(global float* out, global float* copy, global const float* in, int n) {
    local float tile[64];
    const int i = get_global_id(0), me = get_local_id(0);
    tile[me] = n * in[i];
    copy[i] = in[i];
    if (i < n)
        out[i] = tile[63 - me];
})");
    EXPECT_THAT(draft.kernels.at(0).remark, HasSubstr("No values that were tried avoid this"));
}

TEST_F(NewExperiment, DeclaresOnlyTheLanesThatAreRead) {
    const auto bytesFor = [&](const std::string& value) {
        return draftOf("kernel void k(global float* out, global const float4* in) { const int i = get_global_id(0); "
                       "out[i] = " +
                       value + "; }")
            .kernels.at(0)
            .bytes;
    };
    EXPECT_EQ(bytesFor("in[i].w"), "8 * n");
    EXPECT_EQ(bytesFor("in[i].x * in[i].z"), "12 * n");
    EXPECT_EQ(bytesFor("length(in[i].xy)"), "12 * n");
    EXPECT_EQ(bytesFor("length(in[i].xyz)"), "16 * n");
    EXPECT_EQ(bytesFor("length(((global const float3*)in)[i])"), "20 * n");
    EXPECT_EQ(bytesFor("length(in[i])"), "20 * n");
    EXPECT_EQ(bytesFor("vload4(i, (global const float*)in).y"), "8 * n");
    EXPECT_EQ(bytesFor("sqrt(2 * in[i]).wzyx.x"), "8 * n");
    EXPECT_EQ(bytesFor("normalize(in[i]).x"), "20 * n");
    EXPECT_EQ(bytesFor("((float2)(in[i].x, in[i].y) + 1).y"), "8 * n");
}

TEST_F(NewExperiment, DeclaresNoWorkWhoseResultIsNeverUsed) {
    const auto workFor = [&](const std::string& body) {
        const DraftKernel kernel = draftOf("kernel void k(global float* out, global const float4* in) { "
                                           "const int i = get_global_id(0); out[i] = in[i].x + 1; " +
                                           body + " }")
                                       .kernels.at(0);
        return kernel.bytes + ", " + kernel.flops;
    };
    const std::string array = "float4 own[2]; for (int j = 0; j < 2; ++j) own[j] = in[i] * in[i];";
    EXPECT_EQ(workFor("const int4 bits = as_int4(in[i]);"), "8 * n, n");
    EXPECT_EQ(workFor(array), "8 * n, n");
    EXPECT_EQ(workFor(array + "out[i] = length(own[i % 2]);"), "20 * n, 13 * n");
    EXPECT_EQ(workFor("float4 sum = 1; for (int j = 0; j < 8; ++j) sum *= in[i]; out[i] = sum.x;"), "8 * n, 9 * n");
}

TEST_F(NewExperiment, OffersNoWorkGroupLargerThanItHasProbed) {
    saveDraft(draftOf(R"(kernel void k(global float* out, global const float* in, local float* tile, int n) {
    const int side = get_local_size(0) + 2, x = get_local_id(0), y = get_local_id(1);
    const int at = get_global_id(1) * n + get_global_id(0);
    float sum = in[at - 1];
    for (int step = 0; step < 250; ++step)
        sum = sum * 0.5f + 1;
    tile[(y + 2) * side + x + 2] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = tile[(side - 1 - y) * side + x + 2];
})"),
              folder.path("out"));
    EXPECT_EQ(verdictOf(measure("out", {{"n", 256.0}}).point("k")), "ok/unchecked");
}

TEST_F(NewExperiment, DeclaresOnlyTheUsedFieldsOfAStructThatIsCopiedWhole) {
    const auto bytesFor = [&](const std::string& body) {
        return draftOf("typedef struct { float mass; float history[31]; } Body;\n"
                       "Body heavier(Body one) { one.mass += one.history[2]; return one; }\n"
                       "kernel void k(global float* out, global Body* bodies, global Body* next) {\n"
                       "const int i = get_global_id(0); " +
                       body + " }")
            .kernels.at(0)
            .bytes;
    };
    EXPECT_EQ(bytesFor("const Body own = bodies[i]; out[i] = own.mass;"), "8 * n");
    EXPECT_EQ(bytesFor("Body own = bodies[i]; own.mass = 1; out[i] = own.mass + own.history[i % 31];"), "8 * n");
    EXPECT_EQ(bytesFor("bodies[i] = heavier(bodies[i]);"), "12 * n");
    EXPECT_EQ(bytesFor("next[i] = heavier(bodies[i]);"), "256 * n");
    EXPECT_EQ(bytesFor("next[i] = bodies[i];"), "256 * n");
    EXPECT_EQ(bytesFor("Body own = bodies[i]; own.history[7] = 0; next[i] = own;"), "252 * n");
}

} // namespace
} // namespace ks::test
