#pragma once

#include <string>
#include <string_view>

namespace ks {

/// Replaces the file whole or leaves it as it was. Throws ProblemError.
void writeFile(const std::string& path, std::string_view content);

/// Throws what writeFile would, and changes nothing: lets a long run fail before it starts.
void requireWritable(const std::string& path);

} // namespace ks
