#pragma once

#include "core/authoring/polynomial.h"
#include "core/language/type_table.h"
#include "core/model/inspection.h"

#include <set>

namespace ks {

/// A launch to try out on paper.
struct ImaginedLaunch {
    std::array<Polynomial, 3> global{1, 1, 1};
    std::array<Polynomial, 3> local{1, 1, 1};
    std::vector<std::optional<Range>> values; ///< For each parameter, its value or the contents of its buffer.
};

/// What a kernel does with one parameter.
struct ParameterUse {
    bool read = false;
    bool overwritten = false;
    bool accumulated = false; ///< Added to, by `+=` or an atomic.
    bool untraced = false;    ///< It is touched at places that could not be worked out.
    bool startsEarly = false; ///< An index may be negative.
    Polynomial extentBytes;
    Polynomial bytesPerItem;

    std::set<std::size_t> indexes;    ///< The parameters that its contents are an index into.
    std::optional<double> indexLimit; ///< The shortest fixed array that its contents are an index into.
    bool boundsLoop = false;          ///< Its contents say where a loop ends.
    std::string imageFunction;        ///< "read_imagef"

    [[nodiscard]] bool written() const { return overwritten || accumulated; }
};

struct KernelUse {
    std::vector<ParameterUse> parameters;
    unsigned dimensions = 1;
    bool readsIds = false;
    bool spansGroups = false;                 ///< Its work-groups can tell themselves apart.
    bool cooperates = false;                  ///< It knows of its work-group.
    std::optional<double> localArrayExtent;   ///< The smallest side of a fixed array in local memory.
    Polynomial passes = 1;                    ///< Of its busiest loop.
    std::array<Polynomial, 3> guardedItems{}; ///< What the kernel compares its global id with.
};

/// Follows the ranges of a kernel's indices through its preprocessed source. A number followed by `_` and a name, as in
/// 16_group, stands for that symbol.
KernelUse traceKernel(TokenSpan program, const TypeTable& types, const KernelReport& kernel,
                      const ImaginedLaunch& launch);

} // namespace ks
