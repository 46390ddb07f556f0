#pragma once

#include "core/model/costs.h"
#include "core/model/inspection.h"
#include "core/model/launch_plan.h"
#include "core/model/problem.h"

#include <cstdint>
#include <functional>

// What the simulator has seen of a plan. It runs some of the work-groups, at the real size and with the real data.
namespace ks {

/// Something that OpenCL leaves undefined.
struct Defect {
    enum class Kind { OutOfBounds, Race, Uninitialised, BarrierDivergence, Misaligned };

    Kind kind = Kind::OutOfBounds;
    SourceLocation where;
    std::string buffer; ///< The manifest's name for it, or the source's for local and private memory.
    std::string note;
    bool overwritesMemory = false;     ///< It is a write outside a buffer.
    std::vector<std::string> inputs{}; ///< The parameters that decide the place of a faulty access, the nearest first.
    bool followsData = false;          ///< The contents of a buffer are among those.

    /// "k.cl:12: " and the note.
    [[nodiscard]] std::string located() const;

    /// " The place depends on 'pitch'.", or empty if there are no inputs.
    [[nodiscard]] std::string describeInputs() const;

    /// For choosing among faulty launches: staying inside memory matters more than a race.
    [[nodiscard]] double weight() const { return kind == Kind::Race ? 3 : (kind == Kind::Uninitialised ? 4 : 6); }

    /// Whether the other is of the same kind, on the same line, and about the same buffer.
    [[nodiscard]] bool isAt(const Defect& other) const {
        return kind == other.kind && where == other.where && buffer == other.buffer;
    }

    bool operator==(const Defect&) const = default;
};

/// The names of the CSV contract: "out-of-bounds".
std::string_view toString(Defect::Kind kind);

/// A total of a whole launch. Where only some work-groups ran, it is an estimate that lies within the bounds.
struct Observed {
    double estimate = 0;
    double most = 0;
};

/// What one launch does with the memory behind one of its arguments.
struct ArgumentUse {
    std::int64_t begin = 0; ///< The byte offsets between which its accesses fall, be they inside the buffer or not.
    std::int64_t end = 0;
    Observed bytesRead; ///< Each byte counts once, here and in the next.
    Observed bytesWritten;
    bool readsContents = false;   ///< It reads values that it has not written itself.
    bool changesContents = false; ///< It writes a value that was not there before.
    bool usesAtomics = false;
    bool placedByAtomics = false; ///< Where values are written follows from the result of an atomic operation.
    bool storesVary = false;      ///< Not all that it stores in this buffer is one value.

    [[nodiscard]] Observed distinctBytes() const {
        return {bytesRead.estimate + bytesWritten.estimate, bytesRead.most + bytesWritten.most};
    }
};

/// What the value of an argument, or the contents of a buffer, may decide.
struct Influence {
    bool steers = true; ///< An address, a branch, or whether an integer division is defined.
    bool boundsLoop = true;
    bool startsRows = false;      ///< Two of its elements are the start and the end of one loop.
    bool actsAsSize = true;       ///< It limits, scales or divides a value that differs between work-items or rounds.
    bool holdsSettings = false;   ///< All work-items read the same few elements of it, and one of those is a size.
    bool holdsOneElement = false; ///< No other is accessed.
    bool isIndexedByData = false; ///< Where it is accessed depends on the contents of a buffer.
};

/// What a kernel's code asks for, whether or not that code runs.
struct KernelFacts {
    unsigned dimensions = 0;  ///< Up to the last in which it reads an id; 0 if it reads none.
    bool spansGroups = false; ///< Its work-groups can tell themselves apart.
    bool cooperates = false;  ///< It reads a local id, a group's id or size, or has barriers or local memory.
    std::vector<std::vector<std::uint64_t>> localArrays; ///< The sides of each.
    std::vector<std::string> imageFunctions;             ///< By argument: "read_imagef"; empty for all but images.
    std::vector<std::optional<ScalarType>> accessedAs;   ///< By argument: the one scalar type of its loads and stores.
    std::uint64_t localBytes = 0;                        ///< Of the arrays that it declares.
    std::vector<bool> mayWrite{};                        ///< By argument.
    std::array<bool, 3> spansAlong{true, true, true}; ///< Its work-groups can tell themselves apart in that dimension.
    std::vector<Influence> influences{};              ///< By argument.
    /// Up to the last in which the work-items of one work-group can tell themselves apart.
    unsigned itemDimensions = 3;
    std::vector<bool> storesOneValue{}; ///< By argument: all that is stored there is one literal.
    bool onlyFills = false;             ///< That holds for every argument, and it reads no buffer.
    bool readsLocalId = false;
    /// In each dimension: the one constant that the group's id is multiplied by, if no global id is read. Otherwise 0.
    std::array<std::uint64_t, 3> tile{};
};

/// An assignment, a call, a condition or an arm of `?:`, with its macros expanded.
struct Statement {
    std::uint64_t hash = 0; ///< Of what it does, and not of where it stands.
    SourceLocation where;
    bool hasRun = false;
};

/// A condition that has kept every work-item from an access to a buffer.
struct ClosedBranch {
    SourceLocation where;
    std::vector<std::string> inputs; ///< The parameters that decide it, the nearest first.

    /// "No simulated work-item gets past the condition at k.cl:12, which depends on 'limit'."
    [[nodiscard]] std::string describe() const;
};

struct LaunchTrace {
    std::size_t step = 0;
    KernelFacts kernel;
    std::vector<ArgumentUse> arguments;
    std::uint64_t groupsRun = 0;
    std::uint64_t groups = 0;
    std::uint64_t itemsRun = 0;
    bool skipsItems = false; ///< They are long, so only some of each work-group ran.
    bool isMeasured = false; ///< Enough work-items have ended for the totals to mean something.
    Observed flops;
    Observed integerOperations;
    Observed globalTraffic; ///< Bytes, as often as they are loaded or stored.
    Observed localTraffic;
    Observed instructions;
    double activeShare = 0;              ///< Of the work-items that ran: those that accessed global or local memory.
    double reachedShare = 0;             ///< Of the kernel's basic blocks: those that some work-item has reached.
    bool testsSigns = false;             ///< It has compared, clamped or rounded a real, or taken its magnitude.
    bool needsPositiveReals = false;     ///< It has made a NaN, or divided by a negative real.
    double nonFiniteShare = 0;           ///< Of the computed reals that it has stored in buffers and images.
    std::optional<LaunchCosts> costs{};  ///< If the request gave a warp. The arguments and totals are then empty.
    std::vector<Statement> statements{}; ///< If the request asked for them.
    std::vector<ClosedBranch> closedBranches{}; ///< A few, and those before a store first.

    /// Whether every work-item has run to its end, so that the totals are exact.
    [[nodiscard]] bool isWhole() const { return groups > 0 && groupsRun == groups && !skipsItems; }

    /// Whether the work-items that ran have changed no buffer.
    [[nodiscard]] bool isIdle() const;

    /// The distinct bytes that it reads, plus those that it writes.
    [[nodiscard]] Observed distinctBytes() const;
};

struct Trace {
    std::string obstacle; ///< Why some or all of the plan could not be simulated.
    std::vector<Defect> defects;
    std::vector<LaunchTrace> launches; ///< One for each distinct launch that was simulated, in order.
    std::uint64_t instructionsRun = 0;
};

struct TraceRequest {
    LaunchPlan plan;
    std::uint64_t mostInstructions = 0;
    double mostSeconds = 0;          ///< For running, in case the instructions are slow ones. Building is not counted.
    std::optional<WarpShape> warp{}; ///< Asks for the costs in such warps, in place of defects and work.
    bool listsStatements = false;    ///< The totals then include repeated and dead work.
    std::optional<double> mostDefectWeight{};  ///< A launch is cut short once its defects weigh this much.
    std::optional<std::uint64_t> mostGroups{}; ///< For each launch.
    bool repeatsSource = false; ///< In the protocol: `firstSource` is left out, because the last request had the same.

    /// Of the first step's program; null if that step launches no kernel.
    [[nodiscard]] std::string* firstSource();
};

using Tracer = std::function<Trace(const TraceRequest&)>;

/// What one simulator does.
struct SimulatorCalls {
    Tracer trace;
    Compiler compile; ///< It reports only the kernels' signatures and the errors.
};

/// Starts a further simulator, for the thread that calls it.
using SimulatorFactory = std::function<SimulatorCalls()>;

} // namespace ks
