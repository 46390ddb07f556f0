#pragma once

#include "core/model/inspection.h"
#include "core/model/run.h"

// A manifest in the making, for a kernel file that has none. Sizes and values are a manifest's expressions.
namespace ks {

enum class DraftFill { Output, Random, Zero, Iota, Below, File };

struct DraftArgument {
    KernelParameter parameter;
    std::string type;   ///< Typedefs are resolved, and a struct is counted in plain elements.
    std::string amount; ///< A buffer's count, a value, bytes of local memory, an image's sides or a sampler's filter.
    DraftFill fill = DraftFill::Random;
    std::string fillDetail;   ///< The bound of `Below`, or the path of `File`.
    std::string expectedFile; ///< For an output; empty compares it with the original kernel's.
    bool isOutput = false;
    bool normalised = false;
    std::string remark; ///< Why it was guessed so.

    [[nodiscard]] bool hasContents() const {
        return parameter.kind == KernelParameter::Kind::Buffer || parameter.kind == KernelParameter::Kind::Image;
    }
};

struct DraftKernel {
    std::string name;
    std::string obstacle; ///< Why it is left out; empty if it is not.
    std::vector<DraftArgument> arguments;
    std::string global; ///< One to three sizes, with commas between.
    std::string local;
    std::string bytes;
    std::string defines; ///< "TILE=group, REAL=float"
};

struct DraftParameter {
    std::string name;
    std::string label;
    std::vector<double> values;
    double preset = 0;
};

struct Draft {
    std::string title;
    std::string root;   ///< The folder that holds the source and all its headers.
    std::string source; ///< Relative to `root`, like the names in `files`.
    TextFiles files;
    std::string options;
    std::vector<DraftParameter> parameters; ///< The size first.
    std::vector<DraftKernel> kernels;
};

} // namespace ks
