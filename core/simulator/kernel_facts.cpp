#include "core/simulator/kernel_facts.h"

#include "core/simulator/fill_kernels.h"
#include "core/simulator/oclgrind.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

#include <algorithm>

namespace ks {
namespace {

bool callsAny(const llvm::Function& kernel, std::initializer_list<std::string_view> endings) {
    return llvm::any_of(llvm::instructions(kernel), [&](const llvm::Instruction& instruction) {
        return std::ranges::any_of(endings,
                                   [&](std::string_view end) { return builtInCalledBy(instruction).ends_with(end); });
    });
}

/// The pointers through which an instruction may write.
std::vector<const llvm::Value*> targetsOf(const llvm::Instruction& instruction) {
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
        return {store->getPointerOperand()};
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const std::string_view name = builtInCalledBy(instruction);
    if (!call || name.starts_with("vload") || name.starts_with("read_image") || name.starts_with("get_image") ||
        name == "prefetch" || name == "printf")
        return {};
    if (name.starts_with("llvm.mem") || name.starts_with("async_"))
        return {call->getArgOperand(0)};
    std::vector<const llvm::Value*> pointers;
    std::ranges::copy_if(call->args(), std::back_inserter(pointers),
                         [](const llvm::Value* operand) { return operand->getType()->isPointerTy(); });
    return pointers;
}

/// LLVM's integers have no sign.
std::optional<ScalarType> scalarTypeOf(const llvm::Type& type) {
    using enum ScalarType;
    for (const ScalarType scalar : {UChar, UShort, Int, Long, Half, Float, Double}) {
        if (isFloating(scalar) == type.isFloatingPointTy() && 8 * sizeOf(scalar) == type.getScalarSizeInBits())
            return scalar;
    }
    return std::nullopt;
}

/// Libraries pass matrices of floats as pointers to bytes, and cast them.
std::vector<std::optional<ScalarType>> accessedTypesOf(const llvm::Function& kernel) {
    std::vector<std::set<const llvm::Type*>> types(kernel.arg_size());
    for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
        const std::string_view called = builtInCalledBy(instruction);
        if (!llvm::getLoadStorePointerOperand(&instruction) && !called.starts_with("vload") &&
            !called.starts_with("vstore"))
            continue;
        for (const llvm::Value* operand : instruction.operand_values()) {
            llvm::SmallVector<const llvm::Value*> objects;
            if (operand->getType()->isPointerTy())
                llvm::getUnderlyingObjects(operand, objects, nullptr, 0);
            for (const llvm::Value* object : objects) {
                if (const auto* argument = llvm::dyn_cast<llvm::Argument>(object))
                    types[argument->getArgNo()].insert(operand->getType()->getPointerElementType()->getScalarType());
            }
        }
    }
    std::vector<std::optional<ScalarType>> accessed;
    for (const std::set<const llvm::Type*>& seen : types)
        accessed.push_back(seen.size() == 1 ? scalarTypeOf(**seen.begin()) : std::nullopt);
    return accessed;
}

void noteLocalArrays(const llvm::Function& kernel, KernelFacts& facts) {
    for (const llvm::GlobalVariable& variable : kernel.getParent()->globals()) {
        if (variable.getAddressSpace() != oclgrind::AddrSpaceLocal ||
            !variable.getName().startswith(kernel.getName().str() + '.'))
            continue;
        facts.cooperates = true;
        facts.localBytes += oclgrind::getTypeSize(variable.getValueType());
        std::vector<std::uint64_t> sides;
        for (const llvm::Type* type = variable.getValueType(); type->isArrayTy(); type = type->getArrayElementType())
            sides.push_back(type->getArrayNumElements());
        if (!sides.empty())
            facts.localArrays.push_back(std::move(sides));
    }
}

/// For each argument, whether any path through the kernel may write through it.
std::vector<bool> writableArguments(const llvm::Function& kernel) {
    std::vector<bool> writable(kernel.arg_size());
    for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
        for (const llvm::Value* pointer : targetsOf(instruction)) {
            if (pointer->getType()->getPointerAddressSpace() == oclgrind::AddrSpacePrivate)
                continue;
            llvm::SmallVector<const llvm::Value*> objects;
            llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
            for (const llvm::Value* object : objects) {
                if (const auto* argument = llvm::dyn_cast<llvm::Argument>(object))
                    writable[argument->getArgNo()] = true;
                else if (!llvm::isa<llvm::Constant>(object))
                    writable.assign(writable.size(), true);
            }
        }
    }
    return writable;
}

bool waitsAtBarriers(const llvm::Function& kernel) {
    return callsAny(kernel, {"barrier", "wait_group_events"});
}

/// Adds the constant of each product that the value is in, and 0 for each use of another kind.
void collectFactors(const llvm::Value& value, std::set<std::uint64_t>& factors) {
    for (const llvm::User* user : value.users()) {
        using namespace llvm::PatternMatch;
        std::uint64_t constant = 0;
        if (llvm::isa<llvm::CastInst>(user))
            collectFactors(*user, factors);
        else if (match(user, m_Shl(m_Specific(&value), m_ConstantInt(constant))))
            factors.insert(1ULL << constant % 64);
        else
            factors.insert(match(user, m_c_Mul(m_Specific(&value), m_ConstantInt(constant))) ? constant : 0);
    }
}

std::uint64_t tileAlong(const llvm::Function& kernel, std::uint64_t dimension) {
    constexpr std::uint64_t largestTile = 1024;
    std::set<std::uint64_t> factors;
    for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
        const std::string_view name = builtInCalledBy(instruction);
        if ((name != "get_group_id" && name != "get_global_id") ||
            !match(instruction.getOperand(0), llvm::PatternMatch::m_SpecificInt(dimension)))
            continue;
        if (name == "get_global_id")
            return 0;
        collectFactors(instruction, factors);
    }
    return factors.size() == 1 && *factors.begin() <= largestTile ? *factors.begin() : 0;
}

KernelFacts factsOf(const llvm::Function& kernel, const Dependences& dependences) {
    KernelFacts facts{.spansGroups = callsAny(kernel, {"get_global_id", "get_group_id"}),
                      .cooperates = waitsAtBarriers(kernel) || callsAny(kernel, {"get_local_id", "get_group_id",
                                                                                 "get_local_size", "get_num_groups"}),
                      .imageFunctions = std::vector<std::string>(kernel.arg_size()),
                      .accessedAs = accessedTypesOf(kernel),
                      .mayWrite = writableArguments(kernel),
                      .spansAlong = {},
                      .influences = dependences.influences(),
                      .itemDimensions = 1,
                      .readsLocalId = callsAny(kernel, {"get_local_id"}),
                      .tile = {tileAlong(kernel, 0), tileAlong(kernel, 1), tileAlong(kernel, 2)}};
    noteFills(kernel, facts);
    noteLocalArrays(kernel, facts);
    for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
        const std::string_view name = builtInCalledBy(instruction);
        if (name == "get_global_id" || name == "get_local_id" || name == "get_group_id") {
            const auto* dimension = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(0));
            const unsigned upTo = dimension ? static_cast<unsigned>(dimension->getLimitedValue(2)) + 1 : 1;
            facts.dimensions = std::max(facts.dimensions, upTo);
            facts.itemDimensions = std::max(facts.itemDimensions, name == "get_group_id" ? 1 : upTo);
            for (std::size_t along = 0; along < facts.spansAlong.size(); ++along)
                facts.spansAlong[along] |= name != "get_local_id" && (!dimension || dimension->equalsInt(along));
        } else if (name.starts_with("read_image") || name.starts_with("write_image")) {
            if (const auto* image = llvm::dyn_cast<llvm::Argument>(instruction.getOperand(0)))
                facts.imageFunctions[image->getArgNo()] = name;
        }
    }
    return facts;
}

} // namespace

KernelCode::KernelCode(const llvm::Function& kernel)
    : dependences(kernel), usedLanes(kernel), loopInvariants(loopInvariantsOf(kernel)),
      facts(factsOf(kernel, dependences)), hasBarriers(waitsAtBarriers(kernel)),
      hasFences(callsAny(kernel, {"mem_fence"})) {}

} // namespace ks
