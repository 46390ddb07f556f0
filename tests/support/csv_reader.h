#pragma once

#include <string>
#include <vector>

namespace ks::test {

using CsvRow = std::vector<std::string>;

/// A strict reader of RFC 4180, written apart from the product's writer. Throws at any deviation.
std::vector<CsvRow> parseCsv(std::string_view text);

/// The cells under a column's title.
std::vector<std::string> csvColumn(std::string_view text, std::string_view title);

} // namespace ks::test
