// These functions convert between our paths and the standard library's.
#pragma once

#include <filesystem>
#include <string>

namespace assetninja {

inline std::filesystem::path to_native(std::string_view path) {
    return std::u8string(path.begin(), path.end());
}

inline std::string from_native(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace assetninja
