#include "tests/verdicts/one_kernel.h"

#include <unistd.h>

#include <csignal>

namespace ks::test {
namespace {

using testing::HasSubstr;

using Simulated = OneKernel;

TEST_F(Simulated, AccessesOutsideAnyKindOfMemoryAreFound) {
    EXPECT_EQ(defectsIn("out[i] = in[i - 1];"), "out-of-bounds:3:in");
    EXPECT_EQ(defectsIn("out[i] = 1;\nif (i == n - 1) vstore4((float4)1, 0, out + i);"), "out-of-bounds:4:out");
    EXPECT_EQ(defectsIn("local float tile[32];\ntile[me] = in[i];\nout[i] = 1;"), "out-of-bounds:4:tile");
    EXPECT_EQ(defectsIn("float own[4] = {1, 2, 3, 4};\nout[i] = own[me % 5];"), "out-of-bounds:4:own");
    EXPECT_EQ(
        defectsIn("uchar own[4] = {1, 2, 3, 4}, next[4] = {5, 6, 7, 8};\nout[i] = own[me % 4u - 1] + next[me % 4];"),
        "out-of-bounds:4:own");
    EXPECT_EQ(defectsIn("out[i] = in[clamp(i - 1, 0, n - 1)];"), "");
}

TEST_F(Simulated, MisalignedAccessesOfAnyKindAreFound) {
    EXPECT_EQ(defectsIn("out[i] = ((global const float4*)(in + i % 8))->y;"), "misaligned:3:in");
    EXPECT_EQ(defectsIn("if (i == 1) *(global float2*)(out + i) = 1;"), "misaligned:3:out");
    EXPECT_EQ(defectsIn("float own[4] = {1, 2, 3, 4};\nout[i] = ((float2*)(own + me % 2))->x;"), "misaligned:4:own");
    EXPECT_EQ(defectsIn("out[i] = vload2(0, (global const float*)((global const char*)in + i % 2)).x;"),
              "misaligned:3:in");
    EXPECT_EQ(defectsIn("if (i == 1) atomic_xchg((global int*)((global char*)out + i), 1);"), "misaligned:3:out");
    EXPECT_EQ(defectsIn("typedef struct { float4 a, b; } Pair;\nconst Pair p = *(global const Pair*)(in + i % 2);\n"
                        "out[i] = p.b.x;"),
              "misaligned:4:in");
}

TEST_F(Simulated, AccessesThatNeedLessAlignmentAreNotAccused) {
    EXPECT_EQ(defectsIn("out[i] = ((global const float4*)(in + i / 4 * 4))->y;"), "");
    EXPECT_EQ(defectsIn("out[i] = vload4(0, in + i % 8).x + vload3(i % 8, in).y;"), "");
    EXPECT_EQ(defectsIn("out[i] = vload_half4(0, (global const half*)in + i % 8).x;"), "");
    EXPECT_EQ(defectsIn("typedef struct __attribute__((packed)) { char tag; int value; } Entry;\n"
                        "const Entry copy = ((global const Entry*)in)[i % 8];\n"
                        "out[i] = ((global const Entry*)in)[i % 7].value + copy.value;"),
              "");
    EXPECT_EQ(defectsIn("typedef float4 __attribute__((aligned(4))) Loose;\n"
                        "out[i] = ((global const Loose*)(in + i % 8))->x;"),
              "");
}

TEST_F(Simulated, AnEditWithAMisalignedCastIsNotVerifiedEvenIfItsOutputMatches) {
    const PointResult point =
        edited("out[i] = in[i / 2] + in[i / 2 + 1];", "const float2 both = *(global const float2*)(in + i / 2);\n"
                                                      "out[i] = both.x + both.y;");
    EXPECT_EQ(verdictOf(point), "suspect/unchecked");
    EXPECT_THAT(point.note, HasSubstr("reads 'in' at byte 124, through a pointer that must be aligned to 8 bytes"));
}

TEST_F(Simulated, AWriteThroughACastFromConstIsNotLeftOutOfTheReset) {
    const PointResult point = pointOf("((global float*)in)[i] *= 2;\nout[i] = i;");
    EXPECT_EQ(verdictOf(point), "wrong/no");
    EXPECT_THAT(point.note, HasSubstr("changes 'in', which it was not given to write to. If that is meant, pass"));
}

TEST_F(Simulated, TheLastWorkGroupOfAHugeLaunchIsReached) {
    write("out[i] = in[i + 1];");
    EXPECT_EQ(defects({{"n", 0x1p26}}), "out-of-bounds:3:in");
}

TEST_F(Simulated, TheLastOfLongWorkItemsIsReached) {
    const PointResult point =
        pointOf("float sum = 0;\nfor (int j = 0; j < 9000; ++j) sum += in[j % n];\nout[i] = sum + in[i + 1];");
    EXPECT_EQ(verdictOf(point), "suspect/unchecked");
    EXPECT_THAT(point.note, HasSubstr("reads in[4096]"));
}

TEST_F(Simulated, TheWorkGroupInWhichAGuardEndsTheWorkIsReached) {
    write("if (i <= 1000000) out[i] = in[i == 1000000 ? n : i];");
    EXPECT_EQ(defects({{"n", 0x1p24}}), "out-of-bounds:3:in");
}

TEST_F(Simulated, AFillMayRiseInSteps) {
    const auto pointFor = [&](const std::string& step) {
        return pointOf("out[i] = 3 * i;", "check = { buffer = 'out', expect = { step = " + step + " } }");
    };
    EXPECT_EQ(verdictOf(pointFor("'n / 1024 - 1'")), "ok/yes");
    EXPECT_EQ(verdictOf(pointFor("2")), "wrong/no");
    EXPECT_THAT(pointFor("0.5").note, HasSubstr("comes to 0.5, and must be a whole number from 1 to"));
}

TEST_F(Simulated, AThinSampleIsOwnedUpTo) {
    const std::string body = "float sum = in[i];\nfor (int j = 0; j < LENGTH; ++j) sum += in[j % n];\nout[i] = sum;";
    EXPECT_THAT(pointOf(replaced(body, "LENGTH", "9000")).note, HasSubstr("may have missed a race or a read"));
    EXPECT_THAT(pointOf(replaced(body, "LENGTH", "9")).note, testing::Not(HasSubstr("may have missed")));
}

TEST_F(Simulated, AThinSampleDoesNotClearAPointOfARaceAtAnotherSize) {
    write("float sum = in[i];\nfor (int j = 0; j < (n > 64) * 200000; ++j) sum += in[j % n];\n"
          "out[i] = sum;\nout[i - me] = sum;");
    SweepRequest sweep = quickSweep(openScenario(folder.path()), device);
    sweep.axes = {{"n", {64.0, 128.0}}};
    const PointResult large = drive(engine, sweep).run.points.at(1);
    EXPECT_EQ(verdictOf(large), "suspect/unchecked");
    EXPECT_THAT(large.note, testing::AllOf(HasSubstr("found at another setting"), HasSubstr("writes out[0]")));
}

TEST_F(Simulated, APointMeasuredAloneWithAThinSampleIsAlsoSimulatedAtTheSmallestSize) {
    const auto largePointOf = [&](const std::string& store) {
        write("float sum = in[i];\nfor (int j = 0; j < (SIZE > 64) * 200000; ++j) sum += in[j % n];\nout[i] = sum;\n" +
              store);
        const std::string manifest = replaced(folder.read("scenario.toml"), "parameters.n.values = [4096]",
                                              "sweep = 'n'\nparameters.n.values = [64, 128]");
        folder.write("scenario.toml", replaced(manifest, "local = [64]", "local = [64], defines = { SIZE = 'n' }"));
        return drive(engine, quickSweep(openScenario(folder.path()), device, {{"n", 128.0}})).point("k");
    };
    const PointResult racy = largePointOf("out[i - me] = sum;");
    EXPECT_EQ(verdictOf(racy), "suspect/unchecked");
    EXPECT_THAT(racy.note, testing::AllOf(HasSubstr("found at another setting"), HasSubstr("writes out[0]")));
    EXPECT_EQ(largePointOf("").status, Status::Ok);
}

TEST_F(Simulated, ARaceAtTheEndOfALongWorkGroupIsReachedWhereTheBudgetAllows) {
    const PointResult point =
        pointOf("local float tile[64];\nfloat sum = in[i];\nfor (int j = 0; j < 2000; ++j) sum += in[j % n];\n"
                "barrier(CLK_LOCAL_MEM_FENCE);\ntile[me] = sum;\nout[i] = tile[63 - me];");
    EXPECT_EQ(verdictOf(point), "suspect/unchecked");
    EXPECT_THAT(point.note, HasSubstr("with no barrier(CLK_LOCAL_MEM_FENCE) between them"));
}

TEST_F(Simulated, AnAccessInAHeadersFunctionHasThatFileAndLine) {
    write("");
    folder.write("lib/fetch.h",
                 "\nstatic float fetch(global const float* restrict from, int at) {\n    return from[at];\n}");
    folder.write("k.cl", "#include \"lib/fetch.h\"\n" + kernelOf("out[i] = fetch(in, i + 1);"));
    const Outcome outcome = measure();
    EXPECT_EQ(verdictOf(outcome.point("k")), "suspect/unchecked");
    EXPECT_THAT(outcome.log,
                HasSubstr("lib/fetch.h:3:1: warning: Work-item 4095 reads in[4096], past the end of 'in'"));
}

TEST_F(Simulated, RacesAreFoundWithinAndBetweenWorkGroups) {
    const std::string exchange = "local float tile[64];\ntile[me] = in[i];\nBARRIER;\nout[i] = tile[63 - me];";
    EXPECT_EQ(defectsIn(replaced(exchange, "BARRIER", "barrier(CLK_LOCAL_MEM_FENCE)")), "");
    EXPECT_EQ(defectsIn(replaced(exchange, "BARRIER", "")), "race:6:tile");
    EXPECT_EQ(defectsIn(replaced(exchange, "BARRIER", "barrier(CLK_GLOBAL_MEM_FENCE)")), "race:6:tile");
    EXPECT_EQ(defectsIn("if (me == 0) out[0] = in[i];"), "race:3:out");
    EXPECT_EQ(defectsIn("if (me == 0) out[0] = in[i];", "racy = true"), "");
}

TEST_F(Simulated, SharingThatIsSafeIsNoRace) {
    EXPECT_EQ(defectsIn("if (in[i] > 0.5f) out[0] = 1;"), "");
    EXPECT_EQ(defectsIn("((global uchar*)out)[i] = i;"), "");
    const std::string counting =
        "local int count;\nif (me == 0) count = 0;\nbarrier(CLK_LOCAL_MEM_FENCE);\natomic_inc(&count);\n"
        "barrier(CLK_LOCAL_MEM_FENCE); out[i] = count;";
    EXPECT_EQ(defectsIn(counting), "");
    EXPECT_EQ(defectsIn(replaced(counting, "barrier(CLK_LOCAL_MEM_FENCE); out", "out")), "race:7:count");
    EXPECT_EQ(defectsIn("local float tile[64];\nevent_t done = async_work_group_copy(tile, in + i - me, 64, 0);\n"
                        "wait_group_events(1, &done);\nout[i] = tile[63 - me];"),
              "");
}

TEST_F(Simulated, AnAsynchronousCopyNeedsABarrierBeforeItAndEveryWorkItem) {
    const std::string outward = "local float tile[64];\ntile[me] = in[i]; BARRIER;\n"
                                "event_t done = async_work_group_copy(out + i - me, tile, 64, 0);\n"
                                "wait_group_events(1, &done);";
    const std::string inward =
        "local float tile[64];\nfloat sum = 0;\nfor (int j = 0; j < 2; ++j) { event_t done = 0;\n"
        "if (WHO) done = async_work_group_copy(tile, in + 64 * j, 64, 0);\n"
        "wait_group_events(1, &done);\nsum += tile[63 - me]; BARRIER;\n}\nout[i] = sum;";
    const std::string barrier = "barrier(CLK_LOCAL_MEM_FENCE)";
    EXPECT_EQ(defectsIn(replaced(outward, "BARRIER", barrier)), "");
    EXPECT_EQ(defectsIn(replaced(outward, "BARRIER", "")), "race:5:tile");
    EXPECT_EQ(defectsIn(replaced(replaced(inward, "WHO", "n > 0"), "BARRIER", barrier)), "");
    EXPECT_EQ(defectsIn(replaced(replaced(inward, "WHO", "n > 0"), "BARRIER", "")), "race:6:tile");
    EXPECT_EQ(defectsIn(replaced(replaced(inward, "WHO", "me == 0"), "BARRIER", barrier)), "barrier-divergence:6:");
}

TEST_F(Simulated, AnAsynchronousCopyRacesWithAnyLaneOfItsElements) {
    EXPECT_EQ(defectsIn("local float4 tile[64];\ntile[me] = in[i]; barrier(CLK_LOCAL_MEM_FENCE);\n"
                        "((local float*)tile)[4 * me + 3] = 1;\n"
                        "event_t done = async_work_group_copy((global float4*)(out + i - me), tile, 16, 0);\n"
                        "wait_group_events(1, &done);"),
              "race:6:tile");
}

TEST_F(Simulated, AsynchronousCopiesOfTwoWorkGroupsToOnePlaceRace) {
    EXPECT_EQ(defectsIn("local float tile[64];\ntile[me] = in[i]; barrier(CLK_LOCAL_MEM_FENCE);\n"
                        "event_t done = async_work_group_copy(out, tile, 64, 0);\nwait_group_events(1, &done);"),
              "race:5:out");
}

TEST_F(Simulated, EachAsynchronousCopyMustBeWaitedFor) {
    const std::string body =
        "local float tile[64];\ntile[me] = in[i]; barrier(CLK_LOCAL_MEM_FENCE);\nevent_t done[2];\n"
        "done[0] = async_work_group_copy(out + i - me, tile, 32, 0);\n"
        "done[1] = async_work_group_copy(out + i - me + 32, tile + 32, 32, 0);\n";
    EXPECT_EQ(defectsIn(body + "wait_group_events(2, done);"), "");
    EXPECT_EQ(defectsIn(body + "wait_group_events(1, done);"), "race:7:");
    EXPECT_EQ(defectsIn(body), "race:6: race:7:");
    EXPECT_EQ(defectsIn(replaced(body, "+ 32, 32, 0)", "+ 32, 32, done[0])") + "wait_group_events(1, done);"), "");
}

TEST_F(Simulated, AnIntegerDivisionByZeroCountsOnceItsResultIsUsed) {
    EXPECT_EQ(defectsIn("const int share = n / me;\nout[i] = share;"), "uninitialised:3:");
    EXPECT_EQ(defectsIn("const int2 rest = (int2)(n) % (int2)(7, me);\nout[i] = rest.y;"), "uninitialised:3:");
    EXPECT_EQ(defectsIn("const int2 rest = (int2)(n) % (int2)(7, me);\nout[i] = rest.x;"), "");
    EXPECT_EQ(defectsIn("const int share = n / me;\nout[i] = me > 0 ? share : 0;"), "");
    EXPECT_EQ(defectsIn("out[i] = in[i];\nif (n / me > 0 && me > 0) out[i] = in[me];"), "");
    EXPECT_EQ(defectsIn("int sum = i;\nif (me > 0 & n / me > 99) ++sum;\nout[i] = sum;"), "");
    EXPECT_EQ(defectsIn("out[i] = in[i] / me;"), "");
    EXPECT_EQ(defectsIn("int own[2];\nown[1] = 1;\nout[i] = i;\nif (own[me > 0] + n / me > 0) out[i] = in[i];"),
              "uninitialised:6:own");
}

TEST_F(Simulated, AKernelWithAPathThatTheCompilerRulesOutIsRun) {
    EXPECT_EQ(defectsIn("if (n < 0) __builtin_unreachable();\nout[i] = in[i + 1];"), "out-of-bounds:4:in");
}

TEST_F(Simulated, CopyingIntoOneTileWhileAnotherIsReadIsNoRace) {
    EXPECT_EQ(defectsIn("local float tiles[2][64];\nfloat sum = 0;\n"
                        "event_t done = async_work_group_copy(tiles[0], in, 64, 0);\nfor (int j = 0; j < 4; ++j) {\n"
                        "wait_group_events(1, &done);\nbarrier(CLK_LOCAL_MEM_FENCE);\n"
                        "done = async_work_group_copy(tiles[1 - j % 2], in + 64 * j + 64, 64, 0);\n"
                        "sum += tiles[j % 2][63 - me];\n}\nwait_group_events(1, &done);\nout[i] = sum;"),
              "");
}

TEST_F(Simulated, UninitialisedValuesCountOnceTheyDecideSomething) {
    EXPECT_EQ(defectsIn("float sum;\nfor (int j = 0; j < 4; ++j)\nsum += in[j];\nout[i] = sum;"),
              "uninitialised:5:sum");
    EXPECT_EQ(defectsIn("float own[4];\nown[0] = in[i];\nconst float x = own[me % 2];\nif (x > 0) out[i] = 1;"),
              "uninitialised:5:own");
    EXPECT_EQ(defectsIn("out[i] += in[i];"), "uninitialised:3:out");
    EXPECT_EQ(defectsIn("local float tile[65];\ntile[me] = in[i];\nbarrier(CLK_LOCAL_MEM_FENCE);\nconst float next = "
                        "tile[me + 1];\n"
                        "out[i] = me < 63 ? next : 0;"),
              "");
    EXPECT_EQ(defectsIn("float4 v;\nv.xy = in[i];\nconst float4 w = 2 * v;\nout[i] = w.y;"), "");
    EXPECT_EQ(defectsIn("float x;\nif (me < 9) x = in[i];\nout[i] = me < 9 && x > 0.5f;"), "");
}

TEST_F(Simulated, TheEndOfOneBuffersUseIsFoundThoughLaterWorkGroupsUseAnother) {
    write("out[i] = 3 * i <= n + 2 ? in[3 * i] : 0;");
    EXPECT_EQ(defects({{"n", 0x1p22}}), "out-of-bounds:3:in");
}

TEST_F(Simulated, LayersThatOverlapInOneElementAreFoundInALargeLaunch) {
    const auto withLayersOf = [&](const std::string& elements) {
        write("out[i + 256 * get_global_id(1) + " + elements + " * get_global_id(2)] = get_global_id(2);");
        folder.write("scenario.toml", replaced(folder.read("scenario.toml"), R"(global = ["n / per"], local = [64])",
                                               "global = [256, 256, 256], local = [16, 4, 1]"));
        return defects({{"n", 0x1p24}});
    };
    EXPECT_EQ(withLayersOf("65535"), "race:3:out");
    EXPECT_EQ(withLayersOf("65536"), "");
}

TEST_F(Simulated, ATileThatNothingWroteIsFoundEvenIfNoWorkItemEnds) {
    const auto summing = [&](const std::string& place) {
        return defectsIn(
            "local float tile[128];\ntile[me] = in[i];\nfloat sum = 0;\nfor (int j = 0; j < 1 << 20; ++j) {\n"
            "barrier(CLK_LOCAL_MEM_FENCE);\nsum += tile[" +
            place + "];\n}\nout[i] = sum;");
    };
    EXPECT_THAT(summing("j % 128"), HasSubstr("uninitialised:8:tile"));
    // Only the last work-item reads past what was written, and it might never store its sum.
    EXPECT_THAT(summing("me + 1"), testing::Not(HasSubstr("uninitialised")));
}

TEST_F(Simulated, StoringWhatAnotherWorkGroupEndsWithRacesWithWhatItStoredBefore) {
    EXPECT_EQ(defectsIn("volatile global float* flag = out;\nif (i == 0) *flag = 2;\nif (me == 0) *flag = 1;"),
              "race:5:out");
    EXPECT_EQ(defectsIn("volatile global float* flag = out;\nif (me == 0) *flag = 1;"), "");
}

TEST_F(Simulated, ABarrierThatNotAllReachIsFound) {
    EXPECT_EQ(defectsIn("if (i >= n - 1) return;\nbarrier(CLK_LOCAL_MEM_FENCE);\nout[i] = 1;"),
              "barrier-divergence:4:");
    EXPECT_EQ(defectsIn("if (me < 32) {\nout[i] = 1; barrier(CLK_LOCAL_MEM_FENCE);\n} else "
                        "{\nbarrier(CLK_LOCAL_MEM_FENCE); out[i] = 2;\n}"),
              "barrier-divergence:4:");
    EXPECT_EQ(defectsIn("if (get_group_id(0) % 2) barrier(CLK_LOCAL_MEM_FENCE);\nout[i] = 1;"), "");
}

TEST_F(Simulated, AnEndlessKernelIsGivenUpAndNotCalledClean) {
    EXPECT_THAT(defectsIn("while (in[i] < 2) out[i] = 1;"), HasSubstr("No work-group ended"));
}

TEST_F(Simulated, DataThatItLacksLeadsToNoFinding) {
    folder.write("k.cl",
                 R"(kernel void number(global int* picks) { picks[get_global_id(0)] = 1 + get_global_id(0) / 2; }
kernel void k(global float* out, global const int* picks) { out[get_global_id(0)] = picks[picks[get_global_id(0) ^ 4096] - 1]; })");
    folder.write("scenario.toml", R"(format = 1
parameters.n.values = [8192]
buffers.picks = { type = "int", count = "n" }
buffers.out = { type = "float", count = "n" }
[[variants]]
name = "k"
steps = [{ source = "k.cl", kernel = "number", args = ["picks"], global = ["n"] },
         { source = "k.cl", kernel = "k", args = ["out", "picks"], global = ["n"] }])");
    EXPECT_EQ(defects(), "");
    EXPECT_THAT(defects({{"n", 0x1p24}}), testing::MatchesRegex(".*only a part of that one was simulated\\."));
}

TEST_F(Simulated, AnEditThatRacesIsNotVerifiedEvenIfItsOutputMatches) {
    const std::string original =
        "local float tile[64];\ntile[me] = in[i];\nbarrier(CLK_LOCAL_MEM_FENCE);\nout[i] = tile[max(me - 1, 0)];";
    const PointResult point = edited(original, replaced(original, "barrier(CLK_LOCAL_MEM_FENCE);", ""));
    EXPECT_NE(point.status, Status::Ok);
    EXPECT_NE(point.verified, Verified::Yes);
    EXPECT_THAT(point.note, HasSubstr("with no barrier(CLK_LOCAL_MEM_FENCE) between them"));
}

TEST_F(Simulated, BuiltInFunctionsGiveTheValuesThatADeviceGives) {
    for (const std::string equation :
         {"all(clamp((int4)(-5, 9, 2, 7) + zero, 1, 7) == (int4)(1, 7, 2, 7))",
          "all(min((uchar2)(3, 200), (uchar)(zero + 50)) == (uchar2)(3, 50))",
          "all(max((long3)(-9, -8, 4), (long)zero - 3) == (long3)(-3, -3, 4))",
          "all(ldexp((float2)(1, 3), zero + 2) == (float2)(4, 12))",
          "all(convert_int2_rtn((float2)(-0.25f, 1.75f) + zero) == (int2)(-1, 1))",
          "convert_short_rtp(zero - 1.75f) == -1 && convert_int_sat_rtn(zero - 0.25f) == -1"}) {
        const std::string start = "const int zero = n / 5000; out[i] = in[";
        EXPECT_EQ(defectsIn(start + equation + " ? i : -1];"), "") << equation;
        EXPECT_EQ(defectsIn(start + equation + " ? -1 : i];"), "out-of-bounds:3:in") << equation;
    }
}

TEST_F(Simulated, DeclaredWorkMayBeTwiceTheObservedAndNoMore) {
    const std::string body = "out[i] = in[i] * in[i ^ 1] + in[i ^ 2];";
    EXPECT_EQ(pointOf(body, "bytes = '16 * n'\nflops = '4 * n'").status, Status::Ok);
    EXPECT_THAT(pointOf(body, "bytes = '17 * n'").note, HasSubstr("reads and writes about 32 KiB"));
    EXPECT_THAT(pointOf(body, "flops = '5 * n'").note, HasSubstr("declares 20,480 operations"));
    EXPECT_EQ(pointOf(body, "bytes = '32 * n'\nworking_set = '8 * n'").status, Status::Ok);
    EXPECT_EQ(pointOf(body, "bytes = '33 * n'\nworking_set = '8 * n'").status, Status::Suspect);
}

TEST_F(Simulated, ALaunchThatShrinksWhileTheKernelDoesNoMoreIsSuspect) {
    const auto statusesOver = [&](const std::string& body, const std::string& keys) {
        write(body, keys);
        SweepRequest request = quickSweep(openScenario(folder.path()), device);
        request.axes = {{"per", {1.0, 4.0, 8.0, 16.0}}};
        return drive(engine, request).statuses();
    };
    for (const char* keys : {"", "bytes = '8 * n'"}) {
        EXPECT_EQ(statusesOver("out[i] = in[i];", keys), "k:ok k:suspect k:suspect k:suspect");
        EXPECT_EQ(statusesOver("for (int j = i; j < n; j += get_global_size(0)) out[j] = in[j];", keys),
                  "k:ok k:ok k:ok k:ok");
    }
}

TEST_F(Simulated, AWriteBeyondTheGuardZoneIsWrongAndACrashNamesItsLine) {
    const PointResult far = pointOf("out[i] = in[i];\nif (i == 0) out[1L << 45] = 1;");
    EXPECT_EQ(verdictOf(far), "crashed/unchecked");
    EXPECT_THAT(far.note, HasSubstr("k.cl:4: Work-item 0 writes out[35184372088832]"));

    const PointResult original = edited("out[i + (1L << 45)] = 1;", "out[i] = 1;");
    EXPECT_THAT(original.note, testing::AllOf(HasSubstr("while running the reference"), HasSubstr("original/k.cl:3:")));

    // It says that it is a GPU, so nothing is launched, and the kernel's printf stays silent.
    device.kind = DeviceKind::Gpu;
    write("printf(\"launched\\n\");\nout[i + 100000] = 1;");
    const Outcome outcome = measure();
    EXPECT_EQ(verdictOf(outcome.point("k")), "wrong/no");
    EXPECT_THAT(outcome.log, testing::Not(HasSubstr("launched")));
}

TEST_F(Simulated, ASimulatorThatWasKilledIsReplaced) {
    EXPECT_EQ(defectsIn("out[i] = in[i + 1];"), "out-of-bounds:3:in");
    for (const int child : childrenOf(getpid())) {
        kill(child, SIGKILL);
        ASSERT_TRUE(eventually([child] { return !isAlive(child); }));
    }
    EXPECT_EQ(defects(), "out-of-bounds:3:in");
}

} // namespace
} // namespace ks::test
