#include "core/model/element_type.h"
#include "core/model/units.h"

#include <gtest/gtest.h>

namespace ks {

TEST(Units, RoundToThreeDigitsBeforeChoosingThePrefix) {
    EXPECT_EQ(formatTime(5.574e-3), "5.57 ms");
    EXPECT_EQ(formatTime(999.7e-6), "1.00 ms");
    EXPECT_EQ(formatTime(21e-9), "21.0 ns");
    EXPECT_EQ(formatTime(1809), "1,810 s");
    EXPECT_EQ(formatRate(3.082e12, "B/s"), "3.08 TB/s");
    EXPECT_EQ(formatRate(128e9, "B/s"), "128 GB/s");
    EXPECT_EQ(formatRate(0, "B/s"), "0 B/s");
}

TEST(Units, SizesAreBinary) {
    EXPECT_EQ(formatSize(64), "64 B");
    EXPECT_EQ(formatSize(1024), "1 KiB");
    EXPECT_EQ(formatSize(1.5 * 0x1p20), "1.5 MiB");
    EXPECT_EQ(formatSize(4224 * 1024), "4.13 MiB");
    EXPECT_EQ(formatCount(1048576), "1,048,576");
    EXPECT_EQ(formatCount(-1000), "-1,000");
    EXPECT_EQ(formatRatio(1.456), "1.46×");
    EXPECT_EQ(formatRatio(24.07), "24×");
}

TEST(Units, QuantitiesAreReadAsTyped) {
    EXPECT_EQ(parseQuantity("64KiB"), 65536);
    EXPECT_EQ(parseQuantity(" 4 gib "), 0x1p32);
    EXPECT_EQ(parseQuantity("1.5MB"), 1.5e6);
    EXPECT_EQ(parseQuantity("1e3"), 1000);
    for (const char* unclear : {"", "KiB", "4K", "1,5", "inf", "nan", "1e999", "1e308TiB", "0x10"})
        EXPECT_EQ(parseQuantity(unclear), std::nullopt) << unclear;
}

TEST(ElementType, ScalarsSurviveEncoding) {
    const auto again = [](ScalarType type, double value) {
        const std::optional<Bytes> bytes = encodeScalar(type, value);
        return bytes ? describeScalar(type, bytes->data()) : "refused";
    };
    EXPECT_EQ(again(ScalarType::Char, -128), "-128");
    EXPECT_EQ(again(ScalarType::Char, 128), "refused");
    EXPECT_EQ(again(ScalarType::UInt, 4294967295), "4294967295");
    EXPECT_EQ(again(ScalarType::UInt, -1), "refused");
    EXPECT_EQ(again(ScalarType::Int, 0.5), "refused");
    EXPECT_EQ(again(ScalarType::ULong, 0x1p64), "refused");
    EXPECT_EQ(again(ScalarType::Float, 0.1), "0.1");
    EXPECT_EQ(again(ScalarType::Float, 1e39), "refused");
    EXPECT_EQ(again(ScalarType::Half, 65504), "65504");
    EXPECT_EQ(again(ScalarType::Half, 0), "0");
    EXPECT_EQ(encodeScalar(ScalarType::Half, -2), (Bytes{0x00, 0xC0}));
    EXPECT_EQ(encodeScalar(ScalarType::Half, 0x1p-24), (Bytes{0x01, 0x00}));
}

TEST(ElementType, AVectorOfThreeTakesTheRoomOfFour) {
    EXPECT_EQ(parseElementType("float3").value().bytes(), 16U);
    EXPECT_EQ(parseElementType("ushort16").value().bytes(), 32U);
    EXPECT_EQ(parseElementType("float5"), std::nullopt);
}

} // namespace ks
