#pragma once

#include "core/authoring/kernel_use.h"
#include "core/language/syntax.h"

namespace ks {

/// The work behind traceKernel. Its statements, bounds, expressions and calls each have a file.
class Tracer {
public:
    Tracer(TokenSpan program, const TypeTable& types, const ImaginedLaunch& launch);

    KernelUse run(const KernelReport& kernel);

private:
    /// What is known of a value. For a pointer, `range` is its offset in bytes.
    struct Known {
        std::optional<Range> range;
        std::optional<std::size_t> pointsInto; ///< A parameter.
        double elementBytes = 1;
        std::optional<std::size_t> loadedFrom; ///< A parameter.
        std::optional<unsigned> globalId;      ///< It is exactly the id in this dimension.
        std::optional<double> arrayExtent;     ///< It is a fixed array, and the rest describes its elements.
    };

    struct Variable {
        Known known;
        std::size_t loopDepth = 0; ///< At its declaration.
        bool isSet = false;
        bool isCounter = false;
    };

    /// A body is walked twice: once for its variables to grow, and once to see what they reach.
    struct Loop {
        Polynomial passes = 1;
        bool settled = false;
    };

    struct Function {
        TokenSpan parameters;
        TokenSpan body;
    };

    enum class Access { Read, Write, Accumulate };

    Known call(const Function& function, const std::vector<Known>& arguments);
    void block(TokenSpan tokens);
    void statement(TokenSpan tokens);
    void declaration(TokenSpan tokens);
    void branch(TokenSpan tokens);
    void loop(TokenSpan condition, TokenSpan step, TokenSpan body);
    Polynomial spanCounter(Variable& counter, const Syntax& condition, const Syntax& step);

    /// Narrows the variables that `condition` bounds, given that it comes out as `holds`.
    void assume(const Syntax& condition, bool holds);

    Known evaluate(const Syntax& expression);
    Known evaluatePrefix(const Syntax& expression);
    Known evaluateCall(const Syntax& expression);
    std::optional<Known> workItemFunction(const Syntax& expression);
    std::optional<Known> memoryFunction(const std::string& name, const std::vector<Known>& arguments);
    Known arithmetic(const std::string& operation, const Known& left, const Known& right);
    Known assign(const Syntax& target, const std::string& operation, const Known& value);
    Known addressOf(const Syntax& place);
    Known touch(const Known& pointer, Access access, double elements = 1);
    static Known either(const Known& left, const Known& right);

    [[nodiscard]] Syntax parse(TokenSpan tokens) const;
    [[nodiscard]] Polynomial passesSince(std::size_t loopDepth) const;
    [[nodiscard]] double bytesOf(const std::string& type) const;

    const TypeTable& m_types;
    const ImaginedLaunch& m_launch;
    std::map<std::string, Function> m_functions;
    std::map<std::string, Variable> m_variables;
    std::vector<Loop> m_loops;
    std::optional<Known> m_returned;
    KernelUse m_use;
    int m_depth = 0;
    std::size_t m_tokensWalked = 0;
};

} // namespace ks
