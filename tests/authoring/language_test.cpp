#include "core/authoring/kernel_use.h"
#include "core/language/preprocessor.h"
#include "core/language/type_table.h"
#include "core/model/text.h"

#include <gmock/gmock.h>

#include <random>

namespace ks {
namespace {

Preprocessed preprocessed(const std::string& source) {
    return preprocess({.source = source, .defines = {{"WIDTH", "4"}}, .options = "-D FAST"}, {});
}

TEST(Language, MacrosAndConditionsAreCarriedOut) {
    const Preprocessed result =
        preprocessed("#define GLUE(a, b) a##b\n#define VECTOR(n) GLUE(float, n)\n"
                     "#if defined(SLOW) || WIDTH < 2\nno\n#elif FAST && !0\n"
                     "VECTOR(WIDTH) /* x */ y \\\n= 1.5e-3f;\n#else\nno\n#endif\n#define AREA (WIDTH << 2)");
    EXPECT_EQ(joined(result.tokens, " "), "float4 y = 1.5e-3f ;");
    EXPECT_EQ(result.constants.at("AREA"), 16);
    EXPECT_TRUE(result.certain);
    EXPECT_FALSE(preprocessed("#ifdef __NV_CL_C_VERSION\n#endif").certain);
}

TEST(Language, StructsHaveTheirPaddingAndTypedefsTheirType) {
    const TypeTable types(preprocessed("typedef unsigned char byte; typedef byte pixel;\n"
                                       "typedef struct { pixel tag; float3 at; int ids[WIDTH + 1]; } Body;")
                              .tokens);
    EXPECT_EQ(types.elementType("pixel"), (ElementType{ScalarType::UChar}));
    EXPECT_EQ(types.elementType("Body"), std::nullopt);
    EXPECT_EQ(types.bytes("Body"), 64);
}

TEST(Language, AnExplodingMacroIsGivenUp) {
    std::string source = "#define M0 x x\n";
    for (int level = 1; level < 60; ++level)
        source += "#define M" + std::to_string(level) + " M" + std::to_string(level - 1) + " M" +
                  std::to_string(level - 1) + '\n';
    EXPECT_FALSE(preprocessed(source + "M59").certain);
}

TEST(Language, NoJumbleOfTokensUpsetsTheTracer) {
    const Tokens words = split("( ) [ ] { } ; ; , = += * & + < >= ++ ? : . 0 1 i i data data if else for while do "
                               "return int struct typedef k get_global_id vload4 min / % && ##",
                               ' ');
    std::mt19937 random(1);
    std::size_t touched = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string source = "void k(global int* data) { int i = 0; data[i] = 1; ";
        for (int i = 0; i < 24; ++i)
            source += words[random() % words.size()] + ' ';
        const Tokens tokens = preprocessed(source + '}').tokens;
        const KernelUse use =
            traceKernel(tokens, TypeTable(tokens), {"k", {{"data", "int", KernelParameter::Kind::Buffer}}},
                        {.values = {std::nullopt}});
        touched += use.parameters.at(0).overwritten ? 1 : 0;
    }
    EXPECT_GT(touched, 2900);
}

} // namespace
} // namespace ks
