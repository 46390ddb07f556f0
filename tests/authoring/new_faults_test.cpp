#include "core/scenario/planner.h"
#include "tests/authoring/new_experiment.h"

// A draft must neither hide a kernel's fault, nor declare work that the device does not do.
namespace ks::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The body starts on line 3.
std::string kernelWith(const std::string& body) {
    return "kernel void k(global float* out, global const float* in, global const int* keys, int n) {\n"
           "const int i = get_global_id(0);\n" +
           body + "\n}";
}

TEST_F(NewExperiment, DoesNotHideAMissingBarrierInAWorkGroupOfOne) {
    EXPECT_THAT(guessesFor(R"(kernel void k(global float* out, global const float* in, local float* tile) {
    const int me = get_local_id(0), i = get_global_id(0);
    tile[me] = in[i];
    out[i] = tile[get_local_size(0) - 1 - me];
})"),
                HasSubstr("another writes it on line 3, with no barrier(CLK_LOCAL_MEM_FENCE)"));
}

TEST_F(NewExperiment, NamesTheRaceOfAReductionThatCountsOnWarpsRunningInStep) {
    const Draft draft = draftOf(R"(kernel void k(global float* out, global const float* in, local float* sums) {
    const int me = get_local_id(0);
    sums[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < 4) sums[me] += sums[me + 4];
    if (me < 2) sums[me] += sums[me + 2];
    if (me < 1) sums[me] += sums[me + 1];
    if (me == 0) out[get_group_id(0)] = sums[0];
})");
    EXPECT_THAT(draft.kernels.at(0).remark, HasSubstr("with no barrier(CLK_LOCAL_MEM_FENCE) between them"));
}

TEST_F(NewExperiment, SaysSoIfOnlyAnotherWorkGroupAvoidsARace) {
    const Draft draft =
        draftOf(R"(kernel void k(global float* out, global const float* in, local float* row, int width) {
    const int x = get_local_id(0), at = get_global_id(1) * width + get_global_id(0);
    row[x] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = row[get_local_size(0) - 1 - x];
})");
    EXPECT_EQ(draft.kernels.at(0).local, "64, 1");
    EXPECT_THAT(draft.kernels.at(0).remark,
                HasSubstr("With one of 8 x 8 work-items, the simulator finds this: k.cl:3"));
}

TEST_F(NewExperiment, DoesNotHideAMissingBarrierInALoopOfOneRound) {
    const DraftKernel kernel =
        draftOf(R"(kernel void k(global const float* a, global const float* b, global float* c, int M, int N, int K) {
    local float left[16][16], right[16][16];
    const int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int tile = 0; tile < K; tile += 16) {
        left[y][x] = a[row * K + tile + x];
        right[y][x] = b[(tile + y) * N + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < 16; ++j) sum += left[y][j] * right[j][x];
    }
    c[row * N + column] = sum;
})")
            .kernels.at(0);
    EXPECT_EQ(kernel.local, "16, 16");
    EXPECT_EQ(kernel.arguments.back().amount, "n");
    EXPECT_THAT(kernel.remark, HasSubstr("k.cl:9: One work-item reads left[0] on line 9"));
}

TEST_F(NewExperiment, DoesNotHideAMissingBarrierInAnInputOfOneElement) {
    EXPECT_THAT(guessesFor(R"(kernel void k(global const uchar* pixels, global uint* counts, int n) {
    local uint bins[256];
    for (int b = get_local_id(0); b < 256; b += get_local_size(0)) bins[b] = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[pixels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int b = get_local_id(0); b < 256; b += get_local_size(0)) atomic_add(&counts[b], bins[b]);
})"),
                AllOf(HasSubstr(" n=n !"), HasSubstr("with no barrier(CLK_LOCAL_MEM_FENCE)")));
}

TEST_F(NewExperiment, DoesNotHideAMissingBarrierInAScanOfOneStep) {
    EXPECT_THAT(
        guessesFor(R"(kernel void k(global float* out, global const float* in, local float* sums, int block_size) {
    const int me = get_local_id(0);
    sums[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < block_size; step *= 2) {
        const float left = me >= step ? sums[me - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += left;
    }
    out[get_global_id(0)] = sums[me];
})"),
        HasSubstr("another writes it on line 8, with no barrier"));
}

TEST_F(NewExperiment, DoesNotHideAMissingBarrierInALongLoopOfNoRounds) {
    EXPECT_THAT(draftOf(R"(kernel void k(global float* out, global const float* in, int width, int depth) {
    local float tile[16][16];
    const int x = get_local_id(0), y = get_local_id(1);
    float sum = x;
    for (int round = 0; round < depth / 16; ++round) {
        tile[y][x] = in[(16 * round + y) * width + get_global_id(0)];
        for (int j = 0; j < 256; ++j) sum += tile[j / 16][j % 16];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(1) * width + get_global_id(0)] = sum;
})")
                    .kernels.at(0)
                    .remark,
                HasSubstr("with no barrier"));
}

TEST_F(NewExperiment, SaysSoIfOnlyAnotherValueAvoidsARaceInLocalMemory) {
    const DraftKernel kernel =
        draftOf(R"(kernel void k(global float* out, global const float* in, local float* tile, int offset) {
    const int me = get_local_id(0);
    tile[me] = in[get_global_id(0)];
    out[get_global_id(0)] = tile[me ^ (offset == 0)];
})")
            .kernels.at(0);
    EXPECT_THAT(kernel.remark, HasSubstr("this 'offset'. With a value of 0, the simulator finds this: k.cl:4"));
}

TEST_F(NewExperiment, DoesNotHideAnOverrunOfATileInAnImageThatIsAllBorder) {
    EXPECT_THAT(guessesFor(R"(__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void k(global float* out, global const float* in, int width, int height) {
    local float tile[16][16];
    const int x = get_global_id(0), y = get_global_id(1), u = get_local_id(0), v = get_local_id(1);
    tile[v][u] = y < height ? in[y * width + x] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (y < height) out[y * width + x] = y + 1 < height ? tile[v + 1][u] : 0;
})"),
                HasSubstr("past the end of 'tile'"));
}

TEST_F(NewExperiment, DoesNotHideAFaultInAStrideOfZero) {
    EXPECT_THAT(guessesFor(R"(kernel void k(global float* out, global const float* in, int n, int columns) {
    const int i = get_global_id(0), at = i * columns;
    if (i < n) for (int j = 0; j < 3; ++j) out[at + j] = in[at] + j;
})"),
                HasSubstr("columns=4"));
}

TEST_F(NewExperiment, FillsAVectorOfWhichSomeLanesAreReadUnwritten) {
    EXPECT_EQ(
        guessesFor(
            "kernel void k(global float4* out) {\nconst int i = get_global_id(0);\nout[i].x = i;\nout[i] *= 2;\n}"),
        "n | group | out=n");
}

TEST_F(NewExperiment, FindsARaceThatOnlyASmallLaunchShows) {
    const std::string source = R"(kernel void k(global float* out, global const float* in, int width, int rank) {
    const int row = get_global_id(0);
    for (int column = 0; column < width && row < BOUND; ++column) {
        float sum = row;
        for (int j = 0; j < width; ++j) sum += in[j * width + column];
        out[row * BOUND + column] = sum;
    }
})";
    EXPECT_THAT(guessesFor("#define BOUND rank\n" + source), testing::EndsWith("width=n rank=n"));
    EXPECT_THAT(draftOf("#define BOUND 4\n" + replaced(source, "int width, int rank) {",
                                                       "int rank) {"
                                                       " const int width = get_global_size(0);"))
                    .kernels.at(0)
                    .remark,
                HasSubstr("and another writes it"));
}

TEST_F(NewExperiment, NamesTheFaultThatARealLaunchMayHave) {
    const auto remarkOn = [&](const std::string& body) { return draftOf(kernelWith(body)).kernels.at(0).remark; };
    EXPECT_EQ(remarkOn("if (i < n) out[i] = in[i];"), "");
    EXPECT_THAT(remarkOn("if (i < n) out[i] = in[i] - in[i - 1];"),
                AllOf(HasSubstr("launched with a global offset"), HasSubstr("reads in[-1]")));
    EXPECT_THAT(remarkOn("if (i < n) out[keys[i]] += in[i];"),
                AllOf(HasSubstr("values in 'keys' are all different"), HasSubstr("and another writes it")));
    EXPECT_THAT(remarkOn("if (i <= n) out[i] = in[i];"), HasSubstr("as `i <= n` does"));
    EXPECT_THAT(remarkOn("if (i >= n) return;\nout[i] = in[i]; barrier(CLK_GLOBAL_MEM_FENCE); out[i] *= 2;"),
                AllOf(HasSubstr("At an odd size"), HasSubstr("k.cl:4: Some work-items wait at this barrier")));
    EXPECT_THAT(remarkOn("out[get_local_id(0)] = in[get_local_id(0)];"), HasSubstr("launched as one work-group"));
    EXPECT_THAT(remarkOn("if (i % 2) barrier(CLK_GLOBAL_MEM_FENCE);\nout[i] = in[i];"),
                AllOf(HasSubstr("avoid this: k.cl:3: "), Not(HasSubstr("too long"))));
}

TEST_F(NewExperiment, SaysThatAnInputIsReadPastTheSize) {
    const auto remarkOnInput = [&](const std::string& body) {
        return draftOf(kernelWith(body)).kernels.at(0).arguments.at(1).remark;
    };
    EXPECT_THAT(remarkOnInput("if (i < n) out[i] = in[i + 1] - in[i];"), HasSubstr("reads more than n elements"));
    EXPECT_EQ(remarkOnInput("if (i + 1 < n) out[i] = in[i + 1] - in[i];"), "");
}

TEST_F(NewExperiment, DoesNotHideARaceOnBytesThatRiseOnlyWithinASmallProbe) {
    EXPECT_THAT(guessesFor("kernel void k(global const uchar* pixels, global uint* counts) {"
                           "counts[pixels[get_global_id(0)]]++; }"),
                AllOf(Not(HasSubstr(":iota")), HasSubstr("and another writes it")));
}

TEST_F(NewExperiment, ReportsAnOverrunByARareValueAtEverySize) {
    saveDraft(draftOf(R"(kernel void k(global const float* x, global uint* counts) {
    local uint bins[16];
    const int me = get_local_id(0);
    if (me < 16) bins[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&bins[(int)(x[get_global_id(0)] * 16.002f)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < 16) atomic_add(&counts[me], bins[me]);
})"),
              folder.path("out"));
    SweepRequest request = quickSweep(openScenario(folder.path("out")), device);
    request.axes = {{"n", {0x1p14, 0x1p16, 0x1p18, 0x1p20}}};
    const std::vector<PointResult> points = drive(engine, request).run.points;
    ASSERT_EQ(points.size(), 4);
    for (const PointResult& point : points) {
        EXPECT_NE(point.status, Status::Ok);
        EXPECT_THAT(point.note, HasSubstr("past the end of 'bins'"));
    }
}

TEST_F(NewExperiment, StartsAtAnOddSizeWhereAnEditThatDropsTheLastElementsFails) {
    const std::string source = kernelWith("if (i < n) out[i] = 2 * in[i];");
    const Draft draft = draftOf(source);
    saveDraft(draft, folder.path("out"));
    folder.write("out/k.cl", replaced(source, "i < n", "i < n / 4 * 4"));
    EXPECT_EQ(verdictOf(measure("out", {{"n", draft.parameters.at(0).values.at(0)}}).point("k")), "wrong/no");
    EXPECT_EQ(draftOf(kernelWith("out[i] = 2 * in[i];")).parameters.at(0).values.at(0), 16384);
}

TEST_F(NewExperiment, ScattersSoThatAnEditCannotIgnoreThePlaces) {
    const std::string source = kernelWith("if (i < n) out[keys[i]] = in[i];");
    EXPECT_EQ(verdictOnEdit(source, "out[keys[i]]", "out[i]"), "wrong/no");
    EXPECT_EQ(verdictOnEdit(source, "out[keys[i]]", "*(out + keys[i])"), "ok/yes");
}

TEST_F(NewExperiment, LooksForInputThatGivesMoreThanOneResult) {
    const std::string life = R"(kernel void k(global const uchar* cells, global uchar* next, int width) {
    const int x = get_global_id(0), y = get_global_id(1);
    int alive = 0;
    for (int j = 0; j < 9; ++j) alive += cells[(y + j / 3) % width * width + (x + j % 3) % width];
    next[y * width + x] = alive == 3;
})";
    EXPECT_EQ(verdictOnEdit(life, "alive == 3", "alive == 4"), "wrong/no");
}

TEST_F(NewExperiment, DeclaresTheBytesOfAnOutputThatOutgrowsItsInputs) {
    const Draft draft = draftOf(R"(kernel void k(global const float* a, global const float* b, global float* c, int n) {
    const int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int j = 0; j < 32; ++j) sum += a[row * 32 + j] * b[j * n + column];
    c[row * n + column] = sum;
})");
    EXPECT_EQ(draft.kernels.at(0).bytes, "4 * n^2 + 256 * n");
}

TEST_F(NewExperiment, DeclaresTheWorkThatACompilerMovesOutOfALoopOnce) {
    const auto workFor = [&](const std::string& round) {
        const DraftKernel kernel = draftOf("kernel void k(global float* out, global const float* in) {\n"
                                           "const int i = get_global_id(0); const float x = in[9 * i]; float y = x;\n"
                                           "for (int j = 1; j < 9; ++j) { " +
                                           round + " }\nout[i] = y + x; }")
                                       .kernels.at(0);
        return kernel.bytes + ", " + kernel.flops;
    };
    EXPECT_EQ(workFor("y *= sqrt(y) / 3;"), "8 * n, 25 * n");
    EXPECT_EQ(workFor("y *= sqrt(x) / 3;"), "8 * n, 11 * n");
    EXPECT_EQ(workFor("y *= in[9 * i + j];"), "40 * n, 9 * n");
    // Only the last round matters here, and it is left out too.
    EXPECT_EQ(workFor("y = sqrt(in[9 * i + j]);"), "8 * n, n");
    EXPECT_EQ(workFor("y = sqrt(in[9 * i + j]); out[i] = y;"), "40 * n, 9 * n");
}

TEST_F(NewExperiment, DeclaresWorkOnALoadedValueOnceIfNoStoreCanChangeIt) {
    const auto flopsWith = [&](const std::string& qualifier) {
        return draftOf("kernel void k(global float* out, global const float* " + qualifier + R"( in) {
    const int i = get_global_id(0);
    for (int y = 0; y < 2; ++y)
        for (int x = 0; x < 4; ++x) out[8 * i + 4 * y + x] = 1 / (in[i] + 2);
})")
            .kernels.at(0)
            .flops;
    };
    EXPECT_EQ(flopsWith("restrict"), "2 * n");
    EXPECT_EQ(flopsWith(""), "16 * n");
}

TEST_F(NewExperiment, FillsAnImageAsItWasProbed) {
    EXPECT_THAT(guessesFor(R"(kernel void k(global int* out, read_only image2d_t mask, int width) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (read_imageui(mask, (int2)(x, y)).x == 1)
        out[y * width + x] = x + 1;
})"),
                AllOf(HasSubstr("mask=n, n:<2 "), Not(HasSubstr("!"))));
}

TEST_F(NewExperiment, KeepsTheProbedValuesOfABufferThatItRenames) {
    saveDraft(draftOf(R"(kernel void first(global float* out, global const float* in) {
    out[get_global_id(0)] = in[get_global_id(0)];
}
kernel void second(global float* out, global const float* in) {
    out[get_global_id(0)] = in[2 * get_global_id(0)];
})"),
              folder.path("out"));
    const ScenarioPtr scenario = openScenario(folder.path("out"));
    const auto inputOf = [&](const std::string& variant) {
        return std::get<LaunchPlan>(
                   planPoint(*scenario, scenario->variant(variant), {{"n", 256.0}, {"group", 64.0}}, device))
            .buffers.at(1);
    };
    EXPECT_NE(inputOf("first").name, inputOf("second").name);
    EXPECT_EQ(inputOf("first").fill, inputOf("second").fill);
}

} // namespace
} // namespace ks::test
