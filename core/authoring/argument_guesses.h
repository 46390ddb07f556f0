#pragma once

#include "core/authoring/draft.h"
#include "core/authoring/kernel_use.h"

namespace ks {

/// Guesses the arguments of one kernel, first by their names and then by what the kernel does with them.
class ArgumentGuesser {
public:
    /// All arguments must outlive this.
    ArgumentGuesser(const KernelReport& kernel, TokenSpan program, const TypeTable& types, Polynomial size,
                    Polynomial group);

    /// What each parameter holds. With no `use`, before anything has been traced.
    [[nodiscard]] std::vector<std::optional<Range>> values(const KernelUse* use) const;

    /// Sets the kernel's arguments and bytes, or its obstacle.
    void describe(const KernelUse& use, const ImaginedLaunch& launch, DraftKernel& kernel) const;

private:
    [[nodiscard]] Polynomial scalarFor(const KernelParameter& parameter) const;
    [[nodiscard]] Polynomial integerBound(std::size_t index, const KernelUse* use) const;
    [[nodiscard]] ElementType storageOf(const KernelParameter& parameter) const;
    [[nodiscard]] bool isPlainData(const KernelParameter& parameter) const;
    [[nodiscard]] Polynomial bytesFor(std::size_t index, const KernelUse& use, const ImaginedLaunch& launch) const;
    void describeBuffer(std::size_t index, const KernelUse& use, DraftArgument& argument) const;
    void describeImage(const ParameterUse& use, DraftArgument& argument) const;
    bool describeValue(DraftArgument& argument) const;

    const KernelReport& m_kernel;
    TokenSpan m_program;
    const TypeTable& m_types;
    Polynomial m_size;
    Polynomial m_group;
};

} // namespace ks
