#include "core/authoring/define_guesses.h"

#include "core/authoring/name_guesses.h"
#include "core/language/preprocessor.h"
#include "core/model/problem.h"

#include <algorithm>

namespace ks {
namespace {

/// Many sources want to be told their precision, and define their types only then.
bool switchToSinglePrecision(BuiltSource& built, const DeviceInfo& device) {
    const std::vector<std::string> switches = preprocess(built.program, device).switches;
    const auto single = std::ranges::find_if(switches, namesSinglePrecision);
    return single != switches.end() && built.program.defines.try_emplace(*single, "1").second;
}

bool addMissingDefines(BuiltSource& built) {
    const std::size_t known = built.program.defines.size();
    for (const auto& [name, type] : missingDefinesIn(built.report.log, tokensOf(built.program.source))) {
        const std::string value = type.empty() ? defineValue(name, trialSize, trialGroup).text() : type;
        if (built.program.defines.try_emplace(name, value).second && type.empty())
            built.numbers.push_back(name);
    }
    return built.program.defines.size() > known;
}

} // namespace

Polynomial defineValue(const std::string& name, const Polynomial& size, const Polynomial& group) {
    constexpr double unremarkable = 4;
    return integerNamed(name, size, group).value_or(unremarkable);
}

BuiltSource buildWithGuesses(ProgramPlan program, const KernelFile& file, const DeviceInfo& device,
                             const Compiler& compile) {
    constexpr int mostBuilds = 8;
    BuiltSource built{std::move(program)};
    for (int builds = 1;; ++builds) {
        built.report = compile(built.program);
        if (built.report.failure.empty())
            return built;
        const bool amended = (builds == 1 && switchToSinglePrecision(built, device)) || addMissingDefines(built);
        if (!amended || builds == mostBuilds) {
            throw ProblemError(
                {built.report.failure,
                 "If it needs a define or a folder of headers, give them as build options: -DNAME=VALUE -I FOLDER.",
                 {file.path}});
        }
    }
}

} // namespace ks
