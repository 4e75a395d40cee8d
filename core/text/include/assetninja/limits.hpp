// Limits on input that more than one reader has. docs/limits.md lists them all.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace assetninja {

/// How deep the lists and objects of a JSON document may be nested.
constexpr size_t max_nesting = 64;

/// The largest size of a file that a person writes, such as a settings file, a material or a shader.
constexpr uint64_t max_document_size = uint64_t{16} << 20U;

/// Throws an Error about `source` if `size` is past `limit`, which is a whole number of MiB.
void check_file_size(uint64_t size, uint64_t limit, const std::string& source);

/// Returns whether lists and objects in `json` are nested more than `limit` deep. It needs no memory, so it can run
/// before a parser does.
bool nests_deeper_than(std::string_view json, size_t limit);

} // namespace assetninja
