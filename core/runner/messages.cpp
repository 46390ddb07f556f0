#include "core/runner/messages.h"

#include "core/json/model_json.h"

/// The alternative's index, then its value unless it is an empty struct.
template <typename... Types>
struct nlohmann::adl_serializer<std::variant<Types...>> {
    using Variant = std::variant<Types...>;

    static void to_json(json& out, const Variant& variant) {
        out = json::array({variant.index()});
        std::visit(
            [&]<typename Type>(const Type& value) {
                if constexpr (!std::is_empty_v<Type>)
                    out.push_back(value);
            },
            variant);
    }

    template <std::size_t index = 0>
    static void from_json(const json& in, Variant& variant) {
        if constexpr (index == sizeof...(Types))
            throw ks::ProtocolError("a message of an unknown kind");
        else if (in.at(0) != index)
            from_json<index + 1>(in, variant);
        else if constexpr (std::is_empty_v<std::variant_alternative_t<index, Variant>>)
            variant.template emplace<index>();
        else
            in.at(1).get_to(variant.template emplace<index>());
    }
};

namespace ks {

// A change to any of these needs a new protocolVersion.
KS_JSON_BY_NAME(ScalarType, ScalarType::Double)
KS_JSON_BY_NAME(Phase, Phase::Sampling)
KS_JSON_BY_NAME(Defect::Kind, Defect::Kind::Misaligned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ElementType, scalar, width)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StructField, path, type, offset, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StructType, spelling, bytes, fields)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkedSource, file, source, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramPlan, file, source, defines, options, linked)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BufferArgument, buffer, offsetBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RawArgument, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ValueArgument, type, bytes, structure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LocalArgument, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelLaunch, program, kernel, arguments, global, local, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transfer, from, to, offsetBytes, bytes, mapped)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, action, queue, wait)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sequence, steps, order, untimed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConstantFill, scalar)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IotaFill, step)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RandomFill, seed, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DataFill, id)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FieldFills, fields)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageForm, type, channels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BufferPlan, name, type, count, fill, memory, reset, image, normalised, structure,
                                   imageForm)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckPlan, buffers, expected, relativeTolerance, absoluteTolerance, basis, anyOrder,
                                   integerTolerance)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchPlan, buffers, sequence, check, timing, divisor, work, workingSetBytes,
                                   countsRereads, mayBeIdle, mayRace, mayBeConstant, pauseSeconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SamplingRule, targetSpread, budgetSeconds, timeoutSeconds, evictBytes, endless,
                                   hopelessSeconds, pairSeconds, pairTolerance, energySeconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, device, plans, rule)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListPlatforms, first)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Greeting, programVersion)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListingPlatform, platform)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceListing, devices, warnings, hints)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlanBusy, plan, phase, allowanceSeconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlanReady, plan, verified)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlanSampled, plan, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlanWarmingUp, plan, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlanEnded, plan, status, note, ending, timeline, hostTimed, deviceLost,
                                   ranAfterOthers, writtenShare, groupLimit, joules)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobLogged, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SensorReading, hertz, watts, celsius, throttledBy, isShared)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileData, size, path, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoreData, id, part, forget)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inspection, device, program, wantsCode)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelParameter, name, typeName, kind, isConst, inConstantMemory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelReport, name, parameters, localBytes, privateBytes, requiredGroup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramReport, failure, log, kernels, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Defect, kind, where, buffer, note, overwritesMemory, inputs, followsData)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Influence, steers, boundsLoop, startsRows, actsAsSize, holdsSettings,
                                   holdsOneElement, isIndexedByData)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClosedBranch, where, inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Observed, estimate, most)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ArgumentUse, begin, end, bytesRead, bytesWritten, readsContents, changesContents,
                                   usesAtomics, placedByAtomics, storesVary)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelFacts, dimensions, spansGroups, cooperates, localArrays, imageFunctions,
                                   accessedAs, localBytes, mayWrite, spansAlong, influences, itemDimensions,
                                   storesOneValue, onlyFills, readsLocalId, tile)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RequestCounts, requests, bytes, sectors, leastSectors, passes, leastPasses, newBytes,
                                   fetchedBytes, busiestLanes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AccessCosts, where, buffer, space, kind, bufferBytes, needsMemory, hasUnknownIndex,
                                   counts, queuedAtomics, worstRequest, laneBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arithmetic, slots, doubleSlots, libraryCalls, floatOperations, doubleOperations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineCosts, where, arithmetic, idleSlots, roundTrips)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BranchCosts, where, endsLoop, idleSlots, laneShares)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchCosts, groupItems, accesses, lines, branches, activeLanes, storesDoubles,
                                   isCutShort, hasTotals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Statement, hash, where, hasRun)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchTrace, step, kernel, arguments, groupsRun, groups, itemsRun, skipsItems,
                                   isMeasured, flops, integerOperations, globalTraffic, localTraffic, instructions,
                                   activeShare, reachedShare, testsSigns, needsPositiveReals, nonFiniteShare, costs,
                                   statements, closedBranches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trace, obstacle, defects, launches, instructionsRun)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TraceRequest, plan, mostInstructions, mostSeconds, warp, listsStatements,
                                   mostDefectWeight, mostGroups, repeatsSource)

namespace {

template <typename Message>
Message decodeMessage(std::string_view payload) {
    try {
        return Json::parse(payload).get<Message>();
    } catch (const Json::exception& error) {
        throw ProtocolError(std::string("a damaged message: ") + error.what());
    }
}

} // namespace

std::string encode(const RunnerRequest& request) {
    std::string payload = toText(request);
    // A file's bytes follow the JSON as they are, after the one line break.
    if (const auto* store = std::get_if<StoreData>(&request))
        payload.append(1, '\n').append(reinterpret_cast<const char*>(store->part.held.data()), store->part.held.size());
    return payload;
}

std::string encode(const RunnerReply& reply) {
    return toText(reply);
}

RunnerRequest decodeRequest(std::string_view payload) {
    const std::string_view text = payload.substr(0, payload.find('\n'));
    auto request = decodeMessage<RunnerRequest>(text);
    if (auto* store = std::get_if<StoreData>(&request)) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(payload.data());
        store->part.held.assign(bytes + std::min(text.size() + 1, payload.size()), bytes + payload.size());
    }
    return request;
}

RunnerReply decodeReply(std::string_view payload) {
    return decodeMessage<RunnerReply>(payload);
}

} // namespace ks
