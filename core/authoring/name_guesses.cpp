#include "core/authoring/name_guesses.h"

#include "core/model/element_type.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace ks {
namespace {

/// Holds a pattern against the name in lower case, without underscores.
bool nameMatches(const std::string& name, const char* pattern) {
    // A search asks thousands of times, and compiling a pattern takes far longer than matching it.
    thread_local std::map<const char*, QRegularExpression> compiled;
    return QString::fromStdString(name).toLower().remove('_').contains(
        compiled.try_emplace(pattern, pattern).first->second);
}

bool namesType(const std::string& name) {
    return name.ends_with("_T") || nameMatches(name, "^t$|real|type|scalar");
}

std::string typeNamed(const std::string& name) {
    const std::string scalar = nameMatches(name, "(?<!po)int|index|idx|^dim|size") ? "int" : "float";
    return nameMatches(name, "[a-z][2348]$") ? scalar + name.back() : scalar;
}

bool isEverSet(TokenSpan source, const std::string& name) {
    return std::ranges::adjacent_find(source, [&](const std::string& one, const std::string& next) {
               const bool assigns = next == "=" || next == "+=" || next == "++" || next == "[";
               return (one == name && assigns) || (next == name && parseElementType(one));
           }) != source.end();
}

} // namespace

bool namesGroupSize(const std::string& name) {
    return nameMatches(name, "^(bs|ts|wgs?|tile|block|[lb]size)[xy]?$|(block|tile|group|local|wg|tb)(work)?(size|dim|"
                             "width|side)|threads") &&
           !nameMatches(name, "^tilesize[xyz]$|log|num(block|group)|^n(um)?threads$");
}

bool namesGroupSide(const std::string& name) {
    return nameMatches(name, "(^|^work)(group|local|wg|lws|lsize)(work)?(size|dim)?(x|w|width|0)(size|dim)?$");
}

std::string heightBeside(std::string name) {
    using Sides = std::pair<std::string_view, std::string_view>;
    for (const auto& [across, down] : {Sides("WIDTH", "HEIGHT"), {"X", "Y"}, {"x", "y"}, {"_W", "_H"}, {"0", "1"}}) {
        if (const std::size_t at = name.rfind(across); at != std::string::npos)
            return name.replace(at, across.size(), down);
    }
    return {};
}

bool namesSinglePrecision(const std::string& name) {
    return nameMatches(name, "single|float$|fp32");
}

bool namesSide(const std::string& name) {
    return nameMatches(name, "^(in|out|[io])?[hw](in|out)?$|height|width|rows|cols");
}

bool namesStride(const std::string& name) {
    return nameMatches(name, "step|stride|pitch|^ld|^nb|bytes|linesize");
}

std::optional<Term> integerNamed(const std::string& name) {
    if (namesGroupSize(name))
        return Term{1, 0, 1};
    if (nameMatches(name, "bin(s|count|size|num)|n(um)?bin|buckets|histo?(gram)?(size|len)|levels"))
        return Term{256};
    static const std::initializer_list<std::pair<const char*, double>> fixed{
        {"(local|shared|lds|s)mem", 4096},
        {"(warp|wave(front)?)(size|width)", 32},
        {"offset|start|begin|first|^off|shift|^flag|^use|^is[a-z]|debug|^min|min$", 0},
        {"radius|^r$|^scale|half|halo|border|pad|search|^(left|top)$", 2},
        {"^(filter|mask|kernel|window|stencil|k|f)(size|width|height|len|length|dim|w|h|rows|cols)$|taps", 5},
        {"channels?$|^c(in|out)$|comp(onent)?s|^bpp$|axes|^ndims?$|^rank$", 4},
        {"^inc|^step$|tilesize|^l(rows|cols)$|per(thread|item|workitem)|^wpt$|unroll|vec|batch|^sub|simd", 1},
        {"iter|steps|repeat|rounds|passes|times|loops", 5},
        {"align|features|clusters|dims|dimensions|classes|neighbou?rs|thresh", 16},
        {"seed|^([ijtxyz]|d[xyz]|row|col|level|pass|stage)$", 1}};
    for (const auto& [pattern, value] : fixed) {
        if (nameMatches(name, pattern))
            return Term{value};
    }
    static const QRegularExpression sideSuffix("_[whWH]$|[a-z][WH]$");
    if (QString::fromStdString(name).contains(sideSuffix) ||
        nameMatches(name, "^([nmkwh]|n[ijkxyz]|ld[abc]?)$|size|count|len|^num|width|height|depth|rows|cols|columns|dim|"
                          "stride|pitch|elem|items|bodies|particles|points|threads"))
        return Term{1, 1};
    return std::nullopt;
}

double realNamed(const std::string& name, std::size_t place) {
    if (nameMatches(name, "^(min|low|lower)|min$"))
        return 0;
    if (nameMatches(name, "^(max|high|upper)|max$"))
        return 1;
    // With equal values, with 0.5 or with 1, an edit could swap two arguments, mirror a blend or drop a factor unseen.
    constexpr std::array hundredths{60.0, 35.0, 75.0, 45.0, 85.0, 28.0, 68.0, 52.0};
    const double own = hundredths.at(place % hundredths.size());
    if (nameMatches(name, "sigma|mass|^g$"))
        return (100 + own) / 100;
    return own / (nameMatches(name, "^dt|delta|time|step|eps|soft") ? 5000 : 100);
}

MissingDefine demandedDefine(const std::string& name) {
    return {name, namesType(name) ? typeNamed(name) : ""};
}

std::vector<MissingDefine> missingDefinesIn(const std::string& log, TokenSpan source, bool needsDefines) {
    static const QRegularExpression complaint(R"((unknown type name|undeclared identifier) '(\w+)')");
    std::vector<MissingDefine> types;
    std::vector<MissingDefine> numbers;
    for (const QRegularExpressionMatch& match : complaint.globalMatch(QString::fromStdString(log))) {
        const std::string name = match.captured(2).toStdString();
        // No number can stand for a function, and the error that names it says more than one about calling a number.
        if (std::ranges::search(source, Tokens{name, "("}))
            continue;
        // A vector of halves is missing because the device lacks that type.
        if (parseElementType(name))
            continue;
        const bool declares = std::ranges::adjacent_find(source, [&](const std::string& one, const std::string& next) {
                                  return (one == name && isWord(next)) || (one.ends_with("global") && next == name);
                              }) != source.end();
        const bool isType = match.captured(1).startsWith("unknown") || (declares && namesType(name));
        const bool isShouted = match.captured(2).toUpper() == match.captured(2);
        // A slip of the pen is made once, and a variable is assigned to somewhere.
        const bool isUsedAsMacro =
            !isType && (needsDefines || std::ranges::count(source, name) > 1) && !isEverSet(source, name);
        std::vector<MissingDefine>& found = isType ? types : numbers;
        if ((isShouted || isUsedAsMacro ||
             nameMatches(name, isType ? "real|type|scalar|^d" : "size|width|height|unroll|dim|factor")) &&
            std::ranges::count(found, name, &MissingDefine::name) == 0)
            found.push_back({name, isType ? typeNamed(name) : ""});
    }
    // An unknown type leaves its variables undeclared too.
    return types.empty() ? numbers : types;
}

} // namespace ks
