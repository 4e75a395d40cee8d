// Files of build state that are read and written whole. They are disposable: one that is damaged, half-written or of
// another version reads as nothing.
#pragma once

#include <optional>
#include <string>

namespace assetninja {

void write_state_file(const std::string& file, int version, std::string_view bytes);
std::optional<std::string> read_state_file(const std::string& file, int version);

} // namespace assetninja
