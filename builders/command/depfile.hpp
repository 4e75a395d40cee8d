#pragma once

#include <functional>
#include <string>
#include <vector>

namespace assetninja::command {

/// The prerequisites of all the rules in a depfile of Make's syntax. `text` has LF line ends.
///
/// Some compilers (glslc is one) do not escape spaces. So words that are no file are joined, if together they are one.
std::vector<std::string> read_depfile(std::string_view text, const std::function<bool(const std::string&)>& is_file);

} // namespace assetninja::command
