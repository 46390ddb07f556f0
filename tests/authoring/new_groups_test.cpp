#include "tests/authoring/new_experiment.h"

// Kernels whose launch does not follow from one work-item for each element.
namespace ks::test {
namespace {

using testing::HasSubstr;

TEST_F(NewExperiment, GivesEachTileOneWorkGroupOfTheSizeThatAMacroNames) {
    EXPECT_EQ(guessesFor(R"(#define SIDE 16
#define EACH 8
#define STEP (SIDE / EACH)
kernel void k(global float* out, global const float* in, int width) {
    local float tile[SIDE][SIDE];
    const int x = get_local_id(0), y = get_local_id(1), left = SIDE * get_group_id(0), top = SIDE * get_group_id(1);
    for (int j = 0; j < EACH; ++j) tile[y + j * STEP][x] = in[(top + y + j * STEP) * width + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < EACH; ++j) out[(left + y + j * STEP) * width + top + x] = tile[x][y + j * STEP];
})"),
              "n, ceil(n / 8) | 16, 2 | out=n^2:out in=n^2 width=n");
}

TEST_F(NewExperiment, StaysInsideAMatrixWhoseTilesAreTooLongToSimulate) {
    EXPECT_EQ(guessesFor(R"(__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void k(global float* out, global const float* in, int width) {
    const int corner = (get_group_id(1) * 64 + 4 * get_local_id(1)) * width + get_group_id(0) * 64 + 4 * get_local_id(0);
    float x = in[corner];
    for (int round = 0; round < 2000; ++round) {
        x = 0.999f * x + 0.0001f;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int j = 0; j < 16; ++j) out[corner + j / 4 * width + j % 4] = x + j;
})"),
              "ceil(n / 4), ceil(n / 4) | 16, 16 | out=4 * n^2 in=4 * n^2 width=n");
}

TEST_F(NewExperiment, ShrinksTheWorkGroupOnceACureHasMadeItLong) {
    const std::string guesses =
        guessesFor(R"(kernel void k(global float* out, global const float* in, local float* line, int rank, int size) {
    const int i = get_global_id(0);
    if (i >= rank) return;
    for (int row = 0; row < size; ++row) {
        for (int j = get_local_id(0); j < size; j += get_local_size(0)) line[j] = in[row * size + j];
        barrier(CLK_LOCAL_MEM_FENCE);
        float sum = 0;
        for (int j = 0; j < size; ++j) sum += line[j] * in[j * size + i];
        out[row * rank + i] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
})");
    EXPECT_THAT(guesses, HasSubstr("out=n^2:out in=n^2 line=4 * n rank=n size=n"));
}

TEST_F(NewExperiment, LaunchesWorkItemsAloneThatUseLocalMemoryAsTheirOwn) {
    const DraftKernel kernel = draftOf(R"(kernel void k(global float* out, global const float* in, local float* own) {
    const int i = get_global_id(0);
    for (int j = 0; j < 4; ++j) own[j] = in[4 * i + j];
    out[i] = own[i % 4];
})")
                                   .kernels.at(0);
    EXPECT_EQ(kernel.local, "1");
    EXPECT_THAT(kernel.remark, HasSubstr("With one of 8 work-items, the simulator finds this: k.cl:3"));
}

TEST_F(NewExperiment, LeavesRoomWhereAFixedGuardEndsTheWritesBeyondItsSample) {
    saveDraft(draftOf(R"(__attribute__((reqd_work_group_size(14, 14, 2)))
kernel void k(global float* out, global const float* in) {
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    local float table[4096];
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0)
        for (int j = 0; j < 4096; ++j) table[j] = in[j];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x < 14 && y < 14 && z < 6) out[(z * 14 + y) * 14 + x] = table[x * y + z];
})"),
              folder.path("out"));
    EXPECT_EQ(measure("out", {{"n", 32.0}}).point("k").status, Status::Ok);
}

TEST_F(NewExperiment, NamesTheKernelThatKeepsTheSweepOfAFileTiny) {
    const Draft draft = draftOf(R"(kernel void plain(global float* out) { out[get_global_id(0)] = get_global_id(0); }
kernel void vast(global float* out, global const float* in) {
    const size_t i = get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2));
    out[i] = in[2048 * i];
})");
    EXPECT_EQ(draft.kernels.at(0).remark, "");
    EXPECT_THAT(draft.kernels.at(1).remark, HasSubstr("the whole file's sweep ends at 16. To measure the others"));
}

TEST_F(NewExperiment, MendsARaceThatOnlyAWholeRunShows) {
    const DraftKernel kernel =
        draftOf(R"(kernel void k(global float* out, global const float* in, int nx, int ny, int size, int length) {
    const int cell = (get_global_id(2) * ny + get_global_id(1)) * nx + get_global_id(0);
    for (int layer = 0; layer < nx; ++layer) {
        int term = 0;
        for (int l = 0; l < length; ++l)
            for (int m = 0; m < 2 * l + 1; ++m)
                out[(cell * nx + layer) * size + term++] = in[cell * nx + layer] * l + m;
    }
})")
            .kernels.at(0);
    EXPECT_EQ(kernel.arguments.at(4).amount, "4 * n");
    EXPECT_EQ(kernel.remark, "");
}

} // namespace
} // namespace ks::test
