#include "core/scenario/scope.h"
#include "tests/support/engine_driver.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace ks {
namespace {

struct Formula {
    std::string text;
    std::int64_t value = 0;
};

Formula randomFormula(int depth) {
    if (depth == 0) {
        const int number = *rc::gen::inRange(1, 50);
        return {std::to_string(number), number};
    }
    const Formula a = randomFormula(depth - 1);
    const Formula b = randomFormula(depth - 1);
    const std::int64_t divisor = *rc::gen::inRange(1, 20);
    return *rc::gen::element(Formula{"(" + a.text + " + " + b.text + ")", a.value + b.value},
                             Formula{"(" + a.text + " - " + b.text + ")", a.value - b.value},
                             Formula{"(" + a.text + " * " + b.text + ")", a.value * b.value},
                             Formula{"(" + a.text + " % " + std::to_string(divisor) + ")", a.value % divisor},
                             Formula{"min(" + a.text + ", " + b.text + ")", std::min(a.value, b.value)},
                             Formula{"(" + a.text + " < " + b.text + " ? 7 : 9)", a.value < b.value ? 7 : 9});
}

} // namespace

RC_GTEST_PROP(Scope, AgreesWithIntegerArithmetic, ()) {
    const Formula formula = randomFormula(3);
    RC_ASSERT(Scope({}).evaluate({formula.text}) == static_cast<double>(formula.value));
}

TEST(Scope, KnowsTheDeviceTheFunctionsAndChoices) {
    Scope scope(test::imaginaryDevice());
    scope.define({.info = {.name = "mode", .choices = {"slow", "very-fast"}}, .words = {{"flag", {"", "-O"}}}},
                 "very-fast");
    EXPECT_EQ(scope.evaluate({"min(4 * GiB, device.max_alloc)"}), 0x1p31);
    EXPECT_EQ(scope.evaluate({"round_up(1000, 64) + round_down(100, 64) + pow2_floor(1000)"}), 1024 + 64 + 512);
    EXPECT_EQ(scope.evaluate({"log2(2^29)"}), 29);
    EXPECT_EQ(scope.evaluate({"2^32 && is_pow2(2^40) && is_pow2(12) == 0"}), 1);
    EXPECT_EQ(scope.evaluate({"2 + 7 % 4 * 2"}), 8);
    EXPECT_EQ(scope.evaluate({"10 * mode.very_fast + mode.slow"}), 10);
    EXPECT_EQ(scope.expand({"{mode}:{flag}"}), "very-fast:-O");
}

TEST(Scope, NamesTheMistake) {
    Scope scope({});
    scope.define("items", 4);
    const auto problem = [&](const std::string& text) {
        return test::problemOf([&] { static_cast<void>(scope.evaluate({text, {"m.toml", 7}})); });
    };
    EXPECT_EQ(problem("2 * itmes"), "m.toml:7: Unknown name 'itmes' in \"2 * itmes\". Did you mean 'items'?");
    EXPECT_THAT(problem("0,5"), testing::HasSubstr("decimals with a point"));
    EXPECT_THAT(problem("items = 3"), testing::HasSubstr("Cannot read"));
    EXPECT_THAT(problem("(1"), testing::HasSubstr("Cannot read"));
    EXPECT_THAT(problem(""), testing::HasSubstr("Cannot read"));
    EXPECT_THAT(problem(std::string(1001, '1')), testing::HasSubstr("1000 characters"));
}

} // namespace ks
