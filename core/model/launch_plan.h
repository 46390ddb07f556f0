#pragma once

#include "core/model/element_type.h"
#include "core/model/point.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// A point with every expression worked out: all that an executor needs, and nothing that it has to look up.
namespace ks {

struct ProgramPlan {
    std::string file;
    std::string source; ///< With its includes in place.
    std::map<std::string, std::string> defines;
    std::string options;

    auto operator<=>(const ProgramPlan&) const = default;
};

/// The source behind its defines. They go into the text, where no space or quote can turn them into options.
std::string withDefines(const ProgramPlan& program);

struct BufferArgument {
    std::string buffer;
    bool operator==(const BufferArgument&) const = default;
};

struct ValueArgument {
    ElementType type;
    Bytes bytes;
    bool operator==(const ValueArgument&) const = default;
};

struct LocalArgument {
    std::uint64_t bytes = 0;
    bool operator==(const LocalArgument&) const = default;
};

/// Takes coordinates in pixels, and clamps them to the edge.
struct SamplerArgument {
    bool linear = false;
    bool operator==(const SamplerArgument&) const = default;
};

using Argument = std::variant<BufferArgument, ValueArgument, LocalArgument, SamplerArgument>;

struct KernelLaunch {
    ProgramPlan program;
    std::string kernel;
    std::vector<Argument> arguments;
    std::vector<std::uint64_t> global;
    std::vector<std::uint64_t> local; ///< Empty leaves the choice to the driver.

    bool operator==(const KernelLaunch&) const = default;
};

struct Transfer {
    std::string from;
    std::string to;
    std::uint64_t offsetBytes = 0;
    std::uint64_t bytes = 0;
    bool mapped = false; ///< Map the device's buffer and copy on the host.

    bool operator==(const Transfer&) const = default;
};

struct Step {
    std::variant<KernelLaunch, Transfer> action;
    unsigned queue = 0;
    bool wait = false; ///< The host waits for this step before it queues the next.

    bool operator==(const Step&) const = default;
};

/// The launches of one sample. Each distinct step stands once.
struct Sequence {
    std::vector<Step> steps;
    std::vector<std::size_t> order;   ///< Indices into `steps`.
    std::vector<std::size_t> untimed; ///< The steps that run before `order`, outside the timing.

    bool operator==(const Sequence&) const = default;
};

struct NoFill {
    bool operator==(const NoFill&) const = default;
};

struct ConstantFill {
    Bytes scalar;
    bool operator==(const ConstantFill&) const = default;
};

struct IotaFill {
    bool operator==(const IotaFill&) const = default;
};

/// Uniform in [low, high). An integer type with no range gets random bits.
struct RandomFill {
    std::uint32_t seed = 0;
    double low = 0;
    double high = 0;
    bool operator==(const RandomFill&) const = default;
};

/// The contents of a file. The id stands for them, in comparisons and in the protocol.
struct DataFill {
    std::uint64_t id = 0;
    std::shared_ptr<const Bytes> bytes;
    bool operator==(const DataFill& other) const { return id == other.id; }
};

using Fill = std::variant<NoFill, ConstantFill, IotaFill, RandomFill, KernelLaunch, DataFill>;

enum class Memory { Device, Pageable, Pinned };

struct BufferPlan {
    std::string name;
    ElementType type;
    std::uint64_t count = 0;
    Fill fill;
    Memory memory = Memory::Device;
    bool reset = false;               ///< Filled again before each sample, outside the timing.
    std::vector<std::uint64_t> image; ///< The two or three sides, if kernels see it as an image.
    bool normalised = false;          ///< The image's integers are read as floats.

    [[nodiscard]] std::uint64_t scalars() const { return count * type.lanes(); }
    [[nodiscard]] std::uint64_t bytes() const { return count * type.bytes(); }

    bool operator==(const BufferPlan&) const = default;
};

/// What a kernel's output is compared with.
enum class CheckBasis {
    Independent,
    Itself,           ///< The manifest names the kernel as its own reference.
    Original,         ///< The kernel before it was edited.
    UneditedOriginal, ///< Still the same kernel, so the point stays unchecked.
    OtherSetting,     ///< The same kernel, at the setting that tuning started from. Also unchecked.
};

/// For comparing a kernel with an earlier form of itself. They leave room for an edit that reorders a sum.
inline constexpr double editTolerance = 1e-4;
inline constexpr double editAbsoluteTolerance = 1e-6;

/// One file for each checked buffer, by the buffer's name.
using ExpectedFiles = std::map<std::string, DataFill>;

struct CheckPlan {
    using Expected = std::variant<Sequence, Fill, ExpectedFiles>;

    std::vector<std::string> buffers;
    Expected expected; ///< A reference to run, or what the buffers must hold.
    double relativeTolerance = 0;
    double absoluteTolerance = 0;
    CheckBasis basis = CheckBasis::Independent;

    bool operator==(const CheckPlan&) const = default;
};

/// Which time of a sample counts: its launches' own, first start to last end, or the host's.
enum class Timing { Launches, Span, Host };

struct LaunchPlan {
    std::vector<BufferPlan> buffers;
    Sequence sequence;
    std::optional<CheckPlan> check;
    Timing timing = Timing::Launches;
    double divisor = 1; ///< A sample's time is divided by this.
    DeclaredWork work;
    double workingSetBytes = 0;

    /// Throws std::out_of_range for a name that is not among `buffers`.
    [[nodiscard]] const BufferPlan& buffer(std::string_view name) const;

    /// Every kernel that measuring runs: the steps', the reference's and the fills'.
    [[nodiscard]] std::vector<const KernelLaunch*> kernelLaunches() const;

    /// Every file that measuring reads.
    [[nodiscard]] std::vector<DataFill*> dataFills();

    /// The device memory that measuring takes, with the copies that the check needs.
    [[nodiscard]] double footprintBytes() const;

    bool operator==(const LaunchPlan&) const = default;
};

/// The names of the buffers that a step touches.
std::vector<std::string> buffersOf(const Step& step);

} // namespace ks
