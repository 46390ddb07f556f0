#include "tests/support/csv_reader.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace ks::test {

std::vector<CsvRow> parseCsv(std::string_view text) {
    const auto skip = [&](std::string_view token) {
        const bool found = text.starts_with(token);
        text.remove_prefix(found ? token.size() : 0);
        return found;
    };
    std::vector<CsvRow> rows;
    for (CsvRow row; !text.empty();) {
        std::string& cell = row.emplace_back();
        if (skip("\"")) {
            while (text.starts_with("\"\"") || !skip("\"")) {
                cell += text.at(0);
                text.remove_prefix(cell.back() == '"' ? 2 : 1);
            }
        } else {
            cell = text.substr(0, text.find_first_of(",\"\r\n"));
            text.remove_prefix(cell.size());
        }
        if (skip(","))
            continue;
        if (!skip("\r\n") || (!rows.empty() && row.size() != rows.front().size()))
            throw std::runtime_error("not RFC 4180 after '" + cell + "'");
        rows.push_back(std::exchange(row, {}));
    }
    return rows;
}

std::vector<std::string> csvColumn(std::string_view text, std::string_view title) {
    const std::vector<CsvRow> rows = parseCsv(text);
    const auto column = std::ranges::find(rows.at(0), title) - rows.at(0).begin();
    std::vector<std::string> cells;
    for (std::size_t row = 1; row < rows.size(); ++row)
        cells.push_back(rows[row].at(column));
    return cells;
}

} // namespace ks::test
