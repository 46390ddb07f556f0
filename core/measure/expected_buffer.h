#pragma once

#include "core/measure/device.h"

namespace ks {

/// What one buffer should hold, ready to be compared. A struct is compared field by field, and a buffer whose order
/// does not matter is sorted first.
class ExpectedBuffer {
public:
    /// The values of one field, or of a whole plain buffer.
    struct Column {
        StructField field;
        BufferPtr values;
        Tolerance tolerance;
        ValueSummary summary;
    };

    ExpectedBuffer(Device& device, BufferPtr values, const CheckPlan& check);

    /// Describes the first value that does not pass; empty if all do.
    [[nodiscard]] std::optional<std::string> mismatchIn(const BufferPtr& actual, bool startedAsZeros = false) const;

    /// For each column, how many values of `actual` do not pass. `onlyRelative` leaves out the absolute tolerance.
    [[nodiscard]] std::vector<std::uint64_t> countDifferences(const BufferPtr& actual, bool onlyRelative = false) const;

    /// The largest share of a column's values that would not pass without the absolute tolerance.
    [[nodiscard]] double shareExcusedAsSmall(const BufferPtr& actual) const;

    /// For each column, a summary of the values that are not in `before` already.
    [[nodiscard]] std::vector<ValueSummary> summariseChanges(const BufferPtr& before) const;

    [[nodiscard]] const BufferPtr& values() const { return m_values; }
    [[nodiscard]] const Fingerprint& fingerprint() const { return m_fingerprint; }
    [[nodiscard]] const std::vector<Column>& columns() const { return m_columns; }

private:
    [[nodiscard]] std::vector<BufferPtr> splitIntoColumns(const BufferPtr& buffer) const;
    [[nodiscard]] std::string describe(const Column& column, Buffer& actual, const Differences& differences) const;

    Device& m_device;
    BufferPtr m_values;
    bool m_anyOrder;
    Fingerprint m_fingerprint;
    std::vector<Column> m_columns;
};

using ExpectedBuffers = std::map<std::string, ExpectedBuffer>;

} // namespace ks
