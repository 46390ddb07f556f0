#include "core/capture/replay_manifest.h"

#include "core/authoring/toml_text.h"
#include "core/model/overloaded.h"
#include "core/model/units.h"
#include "core/scenario/original.h"

#include <QByteArray>
#include <fmt/core.h>

#include <set>

namespace ks {
namespace {

std::string sidesText(const std::vector<std::uint64_t>& sides) {
    return tomlList(sides, [](std::uint64_t side) { return std::to_string(side); });
}

/// The options are a template, in which a brace begins a name.
std::string optionsText(const std::string& options) {
    return tomlString(joined(split(options, '{'), "{{"));
}

std::string fieldText(const StructField& field, const Bytes& bytes) {
    const ScalarType type = field.type.scalar;
    std::vector<std::string> values;
    for (std::size_t index = 0; index < field.count * field.type.lanes(); ++index) {
        if (index % field.type.lanes() < field.type.width) {
            const unsigned char* scalar = &bytes[field.offset + index * sizeOf(type)];
            // The shortest digits of a float or a half need not round to it again by way of a double.
            const std::string digits = describeScalar(type, scalar);
            const bool isExact = !isFloating(type) || encodeScalar(type, parseQuantity(digits).value_or(0)) ==
                                                          Bytes(scalar, scalar + sizeOf(type));
            values.push_back(isExact ? digits : fmt::format("{}", decodeScalar(type, scalar)));
        }
    }
    // Beyond 2^53 only a string keeps all digits.
    constexpr std::size_t safeDigits = 15;
    const auto number = [&](const std::string& text) {
        return text.size() > safeDigits && text.find_first_of(".e") == std::string::npos ? tomlString(text) : text;
    };
    return std::ranges::count(values, values.front()) == std::ssize(values) ? number(values.front())
                                                                            : tomlList(values, number);
}

std::string valueText(const ValueArgument& value, const KernelParameter& parameter) {
    if (!value.structure)
        return fmt::format("{{ {} = {} }}", toString(value.type), fieldText({.type = value.type}, value.bytes));
    std::vector<std::string> fields;
    for (const StructField& field : value.structure->fields) {
        const bool isBare = field.path.find_first_of(".[") == std::string::npos;
        fields.push_back((isBare ? field.path : tomlString(field.path)) + " = " + fieldText(field, value.bytes));
    }
    return fmt::format("{{ {} = {{ {} }} }}", parameter.typeName, joined(fields));
}

std::string samplerText(const SamplerArgument& sampler) {
    constexpr std::array<const char*, 5> addresses{"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    return fmt::format(R"({{ sampler = {{ filter = "{}", address = "{}", normalised = {} }} }})",
                       sampler.linear ? "linear" : "nearest",
                       addresses.at(static_cast<std::size_t>(sampler.addressing)), sampler.normalised);
}

std::string bufferTable(const ReplayBuffer& buffer) {
    const BufferPlan& plan = buffer.plan;
    std::string text = fmt::format("\n[buffers.{}]\ntype = {}\n", plan.name,
                                   tomlString(plan.structure ? plan.structure->spelling : toString(plan.type)));
    text += plan.image.empty() ? fmt::format("count = {}\n", plan.count) : "image = " + sidesText(plan.image) + '\n';
    text += plan.normalised ? "normalised = true\n" : "";
    text += plan.imageForm.type.empty() ? "" : "image_type = " + tomlString(plan.imageForm.type) + '\n';
    text += plan.imageForm.channels.empty() ? "" : "channels = " + tomlString(plan.imageForm.channels) + '\n';
    if (!plan.hasFill())
        return text + "# The kernel writes all of it, and reads none. With no fill, an element that an edit leaves out "
                      "shows.\n";
    return text + "fill = { file = " + tomlString(dataFileOf(buffer, Moment::Before)) + " }\n";
}

class ReplayWriter {
public:
    explicit ReplayWriter(const Replay& replay)
        : m_replay(replay), m_launch(replay.launch), m_name(tomlString(m_launch.kernel)) {}

    [[nodiscard]] std::string text() const {
        const Snapshot& snapshot = m_replay.snapshot;
        std::string text = tomlComment(fmt::format(
            "Launch {} of this kernel in the program, on {}, where it {}.", snapshot.launch, snapshot.device,
            snapshot.seconds ? "took " + formatTime(*snapshot.seconds) + " after a pause for saving its data"
                             : "was not seen to its end"));
        text += fmt::format(
            "# The files in data/ hold the program's own data.\nformat = 1\ntitle = {}\nsweep = false\n", m_name);
        for (std::size_t dimension = 0; dimension < m_launch.global.size(); ++dimension)
            text += isTuned(dimension) ? parameterTable(dimension) : "";
        for (const ReplayBuffer& buffer : m_replay.buffers)
            text += bufferTable(buffer);
        text += launchTable() + variantTable() + checkTable();
        if (!m_replay.sources.origins.empty())
            text += "\n# Where `kernelscope patch --apply` takes an edit.\n[origins]\n";
        for (const auto& [file, origin] : m_replay.sources.origins)
            text += tomlString(file) + " = " + tomlString(origin) + '\n';
        return text;
    }

private:
    [[nodiscard]] bool isTuned(std::size_t dimension) const {
        return m_replay.kernel.requiredGroup[0] == 0 && m_launch.global[dimension] > 1;
    }

    [[nodiscard]] std::string parameterName(std::size_t dimension) const {
        return m_launch.global.size() == 1 ? "group" : fmt::format("group_{}", "xyz"[dimension]);
    }

    /// Where the driver chose, that is a zero for the first side that can be tuned.
    [[nodiscard]] std::uint64_t programsSide(std::size_t dimension) const {
        if (!m_launch.local.empty())
            return m_launch.local[dimension];
        return std::ranges::find_if(m_launch.global, [](std::uint64_t side) { return side > 1; }) ==
                       m_launch.global.begin() + static_cast<std::ptrdiff_t>(dimension)
                   ? 0
                   : 1;
    }

    [[nodiscard]] std::string parameterTable(std::size_t dimension) const {
        const std::uint64_t own = programsSide(dimension);
        const bool isWidth = dimension == 0;
        std::set<std::uint64_t> stops{own};
        for (std::uint64_t side = isWidth ? 4 : 1; m_replay.mayRegroup && side <= (isWidth ? 1024 : 32); side *= 2) {
            const bool isNear = !m_replay.cooperates || own == 0 || (4 * side >= own && side <= 4 * own);
            if (isNear && m_launch.global[dimension] % side == 0)
                stops.insert(side);
        }
        const std::array<const char*, 3> sides{m_launch.global.size() == 1 ? "size" : "width", "height", "depth"};
        return fmt::format("\n[parameters.{0}]\nlabel = \"Work-group {1}\"\nphrase = \"{0} {{}}\"\nhelp = "
                           "\"{2}\"\nvalues = {3}\ndefault = {4}\ntune = true\n",
                           parameterName(dimension), sides.at(dimension),
                           m_launch.local.empty()
                               ? "The program left the work-group to the driver, as a side of 0 does."
                               : fmt::format("The program uses {}.", own),
                           sidesText({stops.begin(), stops.end()}), own) +
               (m_replay.cooperates ? "# The kernel may be written for this size, so no smaller one takes its place on "
                                      "another device.\nkeep_default = true\n"
                                    : "");
    }

    /// Local memory is usually so much for each work-item.
    [[nodiscard]] std::string localBytesText(std::uint64_t bytes) const {
        std::vector<std::string> names;
        std::uint64_t items = 1;
        for (std::size_t dimension = 0; dimension < m_launch.local.size(); ++dimension) {
            if (isTuned(dimension)) {
                names.push_back(parameterName(dimension));
                items *= m_launch.local[dimension];
            }
        }
        return names.empty() ? std::to_string(bytes)
                             : tomlString(fmt::format("{} * ceil({} / {})", bytes, joined(names, " * "), items));
    }

    [[nodiscard]] std::string argumentText(std::size_t index) const {
        const auto buffer = [](const BufferArgument& given) {
            return given.offsetBytes ? fmt::format("{{ buffer = {}, byte_offset = {} }}", tomlString(given.buffer),
                                                   *given.offsetBytes)
                                     : tomlString(given.buffer);
        };
        const auto raw = [](const RawArgument& given) {
            const QByteArray bytes(reinterpret_cast<const char*>(given.bytes.data()), std::ssize(given.bytes));
            return bytes.isEmpty() ? "{ null = true }" : "{ hex = " + tomlString(bytes.toHex().toStdString()) + " }";
        };
        return std::visit(
            Overloaded{buffer, raw, [](const SamplerArgument& given) { return samplerText(given); },
                       [&](const ValueArgument& given) { return valueText(given, m_replay.kernel.parameters[index]); },
                       [&](const LocalArgument& given) { return "{ local = " + localBytesText(given.bytes) + " }"; }},
            m_launch.arguments[index]);
    }

    [[nodiscard]] std::string linkText(std::string_view folder) const {
        return "link = " + tomlList(std::span(m_replay.sources.units).subspan(1), [&](const ReplaySources::Unit& unit) {
                   return fmt::format("{{ source = {}, options = {} }}", tomlString(std::string(folder) + unit.file),
                                      optionsText(unit.options));
               });
    }

    [[nodiscard]] std::string launchTable() const {
        const ReplaySources::Unit& own = m_replay.sources.units.front();
        std::string text =
            fmt::format("\n# The launch as the program made it.\n[launches.captured]\nsource = {}\nkernel = {}\n",
                        tomlString(own.file), m_name);
        text += own.options.empty() ? "" : "options = " + optionsText(own.options) + '\n';
        text += m_replay.sources.units.size() > 1 ? linkText("") + '\n' : "";
        text += "args = [\n";
        for (std::size_t index = 0; index < m_launch.arguments.size(); ++index)
            text += fmt::format("    {:<28} # {}\n", argumentText(index) + ',',
                                declarationOf(m_replay.kernel.parameters[index]));
        text += fmt::format("]\nglobal = {}\nlocal = {}\n", sidesText(m_launch.global), sidesText(m_launch.local));
        if (std::ranges::count(m_launch.offset, 0) < std::ssize(m_launch.offset))
            text += "global_offset = " + sidesText(m_launch.offset) + '\n';
        text += m_replay.onlyFills ? onlyFillsKey : "";
        text += m_replay.work.bytes ? "bytes = " + exactValue(*m_replay.work.bytes) + '\n' : "";
        return text + (m_replay.work.flops ? "flops = " + exactValue(*m_replay.work.flops) + '\n' : "");
    }

    [[nodiscard]] std::string variantTable() const {
        std::vector<std::string> sides;
        for (std::size_t dimension = 0; dimension < m_launch.global.size(); ++dimension)
            sides.push_back(isTuned(dimension)
                                ? parameterName(dimension)
                                : std::to_string(m_launch.local.empty() ? 0 : m_launch.local[dimension]));
        // A side that cannot be tuned must not leave the whole work-group to the driver.
        if (m_launch.local.empty() && std::ranges::count(sides, "0") < std::ssize(sides))
            std::ranges::replace(sides, std::string("0"), std::string("1"));
        return fmt::format(
            "\n# If an edit needs other arguments or another shape, give them here: the original keeps those above.\n"
            "[[variants]]\nname = {}\nuse = \"captured\"\nlocal = {}\noriginal = {{ use = \"captured\", source = {}{} "
            "}}\n",
            m_name, tomlList(sides, tomlAmount),
            tomlString(std::string(originalFolder) + m_replay.sources.units.front().file),
            m_replay.sources.units.size() > 1 ? ", " + linkText(originalFolder) : "");
    }

    [[nodiscard]] std::string checkTable() const {
        std::vector<std::string> names;
        std::vector<std::string> files;
        std::vector<std::string> unordered;
        for (const ReplayBuffer& buffer : m_replay.buffers) {
            if (!buffer.after && !buffer.isWritable)
                continue;
            names.push_back(buffer.plan.name);
            files.push_back(dataFileOf(buffer, buffer.after ? Moment::After : Moment::Before));
            if (buffer.anyOrder)
                unordered.push_back(buffer.plan.name);
        }
        if (names.empty() || !m_replay.snapshot.seconds)
            return {};
        return fmt::format(
            "\n# What the program's own launch left in the buffers.\n[check]\nbuffer = {}\nexpect = {{ file = {} }}\n{}"
            "tolerance = {}\nabsolute_tolerance = {:.2g}\n",
            tomlList(names, tomlString), tomlList(files, tomlString),
            unordered.empty() ? "" : "any_order = " + tomlList(unordered, tomlString) + '\n',
            m_replay.relativeTolerance, m_replay.absoluteTolerance);
    }

    const Replay& m_replay;
    const KernelLaunch& m_launch;
    std::string m_name;
};

} // namespace

std::string dataFileOf(const ReplayBuffer& buffer, Moment moment) {
    return fmt::format("data/{}{}.npy", buffer.plan.name, moment == Moment::Before ? "" : "-expected");
}

std::string manifestOf(const Replay& replay) {
    return ReplayWriter(replay).text();
}

} // namespace ks
