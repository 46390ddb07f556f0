#include "core/opencl/support_kernels.h"

#include "core/opencl/bound_kernel.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace ks {
namespace {

/// As in support.cl.
enum FillKind : cl_uint { FillPoison, FillConstant, FillIota, FillRandom };
constexpr std::uint64_t poisonBits = 0x7FFA7FFA7FFA7FFA;

struct Tally {
    std::uint64_t seen, telling, wrong, firstWrong;
};

/// Types of one size share a program where they can, since a build takes up to a second.
ProgramPlan supportProgram(ScalarType type, const DeviceInfo& device) {
    const std::map<std::size_t, std::string> bits{{1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "ulong"}};
    ProgramPlan plan{
        .file = "support.cl", .source = std::string(supportSource), .defines = {{"BITS", bits.at(sizeOf(type))}}};
    if (isFloating(type))
        plan.defines["REAL"] = type == ScalarType::Double ? "double" : "float";
    if (type == ScalarType::Half || type == ScalarType::Double)
        plan.defines[type == ScalarType::Half ? "HALF" : "DOUBLE"] = "";
    if (device.kind == DeviceKind::Cpu)
        plan.defines["CPU"] = "";
    return plan;
}

/// Sets an argument of the type NUMBER.
void setNumber(cl::Kernel& kernel, cl_uint index, ScalarType type, double value) {
    if (type == ScalarType::Double)
        kernel.setArg(index, value);
    else if (isFloating(type))
        kernel.setArg(index, static_cast<float>(std::min<double>(value, std::numeric_limits<float>::max())));
    else
        kernel.setArg(index, static_cast<cl_long>(std::min(value, 0x1p62)));
}

} // namespace

SupportKernels::SupportKernels(Session& session)
    : m_session(session),
      m_groupSize(session.info().kind == DeviceKind::Cpu
                      ? 1
                      : std::min<std::size_t>({128, session.info().maxGroupSize, session.info().maxGroupExtent[0]})),
      m_mostItems(m_groupSize * 8 * session.info().computeUnits),
      m_tallies(session.context(), CL_MEM_READ_WRITE, m_mostItems * sizeof(Tally)) {}

cl::Kernel& SupportKernels::kernel(const std::string& name, ScalarType type) {
    const auto key = std::pair(name, type);
    if (!m_kernels.contains(key))
        m_kernels.emplace(key, cl::Kernel(m_session.program(supportProgram(type, m_session.info())), name.c_str()));
    return m_kernels.at(key);
}

std::size_t SupportKernels::run(const cl::Kernel& kernel, std::uint64_t scalars) {
    constexpr std::uint64_t leastPerItem = 16;
    const std::size_t items = std::min(m_mostItems, (scalars / leastPerItem / m_groupSize + 1) * m_groupSize);
    cl::Event done;
    m_session.queue().enqueueNDRangeKernel(kernel, cl::NullRange, items, m_groupSize, nullptr, &done);
    awaitSuccess(done);
    return items;
}

void SupportKernels::fill(const DeviceBuffer& buffer) {
    const BufferPlan& plan = buffer.plan();
    if (const auto* data = std::get_if<DataFill>(&plan.fill)) {
        m_session.queue().enqueueWriteBuffer(buffer.onDevice(), CL_TRUE, 0, data->bytes->size(), data->bytes->data());
        return;
    }
    FillKind kind = std::holds_alternative<IotaFill>(plan.fill) ? FillIota : FillPoison;
    cl_ulong bits = 0;
    RandomFill range;
    if (const auto* constant = std::get_if<ConstantFill>(&plan.fill)) {
        kind = FillConstant;
        std::memcpy(&bits, constant->scalar.data(), std::min(sizeof bits, constant->scalar.size()));
    } else if (const auto* random = std::get_if<RandomFill>(&plan.fill)) {
        kind = FillRandom;
        bits = random->seed;
        range = *random;
    }
    cl::Kernel& filler = kernel("fill", plan.type.scalar);
    filler.setArg(0, buffer.onDevice());
    filler.setArg(1, cl_ulong{plan.scalars()});
    filler.setArg(2, cl_uint{kind});
    filler.setArg(3, bits);
    setNumber(filler, 4, plan.type.scalar, range.low);
    setNumber(filler, 5, plan.type.scalar, range.high);
    run(filler, plan.scalars());
}

void SupportKernels::restore(const BufferPtr& buffer) {
    if (buffer->isPristine())
        return;
    // Before a kernel of the manifest's fills it, this poisons the buffer: what that leaves out is then the same each
    // time.
    fill(*buffer);
    if (const auto* launch = std::get_if<KernelLaunch>(&buffer->plan().fill))
        awaitSuccess(BoundKernel(m_session, *launch, {{buffer->plan().name, buffer}}).enqueue(m_session.queue()));
    buffer->copyTwinToHost();
    buffer->setPristine(true);
}

Comparison SupportKernels::compare(const DeviceBuffer& actual, const DeviceBuffer& expected, const CheckPlan& check) {
    const BufferPlan& plan = actual.plan();
    cl::Kernel& comparer = kernel("compare", plan.type.scalar);
    comparer.setArg(0, m_tallies);
    comparer.setArg(1, actual.onDevice());
    comparer.setArg(2, expected.onDevice());
    comparer.setArg(3, cl_ulong{plan.scalars()});
    setNumber(comparer, 4, plan.type.scalar, check.relativeTolerance);
    setNumber(comparer, 5, plan.type.scalar, check.absoluteTolerance);

    // Cleared first and counted afterwards, so that a device that runs nothing cannot pass.
    m_session.queue().enqueueFillBuffer(m_tallies, cl_uint{0}, 0, m_mostItems * sizeof(Tally));
    std::vector<Tally> tallies(run(comparer, plan.scalars()));
    m_session.queue().enqueueReadBuffer(m_tallies, CL_TRUE, 0, tallies.size() * sizeof(Tally), tallies.data());

    Comparison total{.firstWrong = plan.scalars() - 1};
    std::uint64_t seen = 0;
    for (const Tally& tally : tallies) {
        seen += tally.seen;
        total.telling += tally.telling;
        total.wrong += tally.wrong;
        total.firstWrong = std::min(total.firstWrong, tally.firstWrong);
    }
    if (seen != plan.scalars())
        throw PlanFailure(Status::Failed, "The device did not carry out the comparison of the output.");
    return total;
}

void SupportKernels::evictWith(const BufferPtr& ballast) {
    restore(ballast);
    cl::Kernel& evicter = kernel("evict", ballast->plan().type.scalar);
    evicter.setArg(0, m_tallies);
    evicter.setArg(1, ballast->onDevice());
    evicter.setArg(2, cl_ulong{ballast->plan().scalars()});
    run(evicter, ballast->plan().scalars());
}

bool isPoison(const Bytes& scalar) {
    return std::memcmp(scalar.data(), &poisonBits, scalar.size()) == 0;
}

} // namespace ks
