#include "tests/explain/explained.h"

namespace ks::test {
namespace {

using Counted = Explained;

TEST_F(Counted, SectorsFollowStrideAlignmentAndWidth) {
    const auto sectors = [&](const std::string& value) { return perLoad(likeGpu("out[i] = " + value + ';'), "in"); };
    EXPECT_EQ(sectors("in[i]"), 4);
    EXPECT_EQ(sectors("in[(i + 1) % n]"), 5);
    EXPECT_EQ(sectors("in[2 * i % n]"), 8);
    EXPECT_EQ(sectors("in[9 * (i % 32)]"), 32);
    EXPECT_EQ(sectors("in[i / 32]"), 1);
    EXPECT_EQ(sectors("dot(((global const float4*)in)[i % 1024], (float4)1)"), 16);
}

TEST_F(Counted, AnotherMakeHasItsOwnLanesAndSectors) {
    EXPECT_EQ(perLoad(likeGpu("out[i] = in[i];", Vendor::Amd), "in"), 2);
    EXPECT_EQ(perLoad(likeGpu("out[i] = in[i];", Vendor::Intel), "in"), 1);
}

TEST_F(Counted, BankPassesFollowTheStrideAndNotABroadcast) {
    const auto passes = [&](const std::string& index) {
        return perLoad(likeGpu("local float tile[2112];\nfor (int j = me; j < 2112; j += 64) tile[j] = "
                               "in[i];\nbarrier(CLK_LOCAL_MEM_FENCE);\nout[i] = tile[" +
                               index + "];"),
                       "tile");
    };
    EXPECT_EQ(passes("me"), 1);
    EXPECT_EQ(passes("2 * me"), 2);
    EXPECT_EQ(passes("32 * me"), 32);
    EXPECT_EQ(passes("33 * me"), 1);
    EXPECT_EQ(passes("me / 16 * 32"), 2);
}

TEST_F(Counted, ABroadcastOfSixteenBytesTakesTwoPasses) {
    const auto passes = [&](const std::string& type) {
        return perLoad(likeGpu("local " + type +
                               " tile[64];\ntile[me] = in[i];\nbarrier(CLK_LOCAL_MEM_FENCE);\n"
                               "out[i] = length(tile[n % 64]);"),
                       "tile");
    };
    EXPECT_EQ(passes("float2"), 1);
    EXPECT_EQ(passes("float4"), 2);
}

TEST_F(Counted, NeighbouringWordsOfALocalArrayAreOneWideLoadWhereTheyAreKnownToBeAligned) {
    const auto requestsAndPasses = [&](const std::string& reading) {
        const Diagnosis diagnosis =
            likeGpu("local float tile[512];\nfor (int j = me; j < 512; j += 64) tile[j] = in[i];\n"
                    "barrier(CLK_LOCAL_MEM_FENCE);\nfloat sum = 0;\n" +
                    reading + "\nout[i] = sum;");
        const auto loads = std::ranges::find_if(diagnosis.accesses, [](const AccessNote& access) {
            return access.buffer == "tile" && access.kind == "load";
        });
        return std::pair(loads->requests / (0x1p24 / 32), loads->perRequest);
    };
    const auto inALoop = [&](const std::string& index, const std::string& more = "") {
        return requestsAndPasses("for (int j = 0; j < 4; ++j) { sum += tile[" + index + "];" + more + "}");
    };
    EXPECT_EQ(inALoop("j"), std::pair(1.0, 2.0));
    EXPECT_EQ(inALoop("4 * me + j"), std::pair(1.0, 4.0));
    EXPECT_EQ(inALoop("2 * me + j"), std::pair(2.0, 2.0));
    EXPECT_EQ(requestsAndPasses("sum = tile[2 * me + 1] - tile[2 * me];"), std::pair(1.0, 2.0));
    EXPECT_EQ(inALoop("me + j"), std::pair(4.0, 1.0));
    EXPECT_EQ(inALoop("n % 64 + j"), std::pair(4.0, 1.0));
    EXPECT_EQ(inALoop("j", "barrier(CLK_LOCAL_MEM_FENCE);"), std::pair(4.0, 1.0));
}

TEST_F(Counted, LanesShareARequestOnlyInTheSameRoundOfALoop) {
    // Even lanes load in the first round and odd ones in the second, so each request has 16 lanes in 4 sectors.
    const Diagnosis diagnosis = likeGpu(
        "float sum = 0;\nfor (int j = 0; j < 2; ++j)\nif (i % 2 == j) sum += in[(i + 4096 * j) % n];\nout[i] = sum;");
    EXPECT_EQ(perLoad(diagnosis, "in"), 4);
    EXPECT_EQ(diagnosis.accesses.at(0).requests, 2 * 0x1p24 / 32);
}

TEST_F(Counted, ActiveLanesAreAMeanOverInstructions) {
    const std::string loop = " for (int j = 0; j < 400; ++j) x = x * x + 1;\nout[i] = x;";
    EXPECT_NEAR(likeGpu("float x = in[i];\nif (i % 4 == 0)" + loop).activeLanes.value(), 8, 0.7);
    EXPECT_EQ(likeGpu("float x = in[i];\nif (i / 32 % 4 == 0)" + loop).activeLanes.value(), 32);
}

TEST_F(Counted, LongWorkItemsAreScaledToTheirWholeLength) {
    for (const std::string barrier : {"", "barrier(CLK_LOCAL_MEM_FENCE);"}) {
        const Diagnosis diagnosis = likeGpu(
            "float sum = 0;\nfor (int j = 0; j < 30000; ++j) { sum += in[j * 64 + me];" + barrier + "}\nout[i] = sum;");
        EXPECT_NEAR(diagnosis.accesses.at(0).requests / (0x1p24 / 32), 30000, 100);
        EXPECT_THAT(diagnosis.notes, testing::Contains(testing::HasSubstr("only their first part")));
    }
}

TEST_F(Counted, LanesThatHaveEndedStayIdleWhileLongOnesGoOn) {
    const Diagnosis diagnosis =
        likeGpu("float x = in[i];\nfor (int j = 0; j < (i % 16 ? 1000 : 100000); ++j) x = x * x + 1;\nout[i] = x;");
    EXPECT_NEAR(diagnosis.activeLanes.value(), 2 + 30 * 0.01, 0.05);
}

TEST_F(Counted, ACpuWalksThroughMemoryOneWorkItemAtATime) {
    const std::string sum = "float sum = 0;\nfor (int j = 0; j < 16; ++j) sum += in[INDEX % n];\nout[i] = sum;";
    EXPECT_EQ(perLoad(onCpu(replaced(sum, "INDEX", "(16 * i + j)"), 4096), "in"), 1);
    EXPECT_GE(perLoad(onCpu(replaced(sum, "INDEX", "(i + 256 * j)"), 4096), "in"), 8);
}

} // namespace
} // namespace ks::test
