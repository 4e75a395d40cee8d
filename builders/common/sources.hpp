// What the builders of art share when they read their sources.
#pragma once

#include "builders/common/reading.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace assetninja::art {

static_assert(std::endian::native == std::endian::little, "the files' numbers are copied as they lie in memory");

inline std::string lower_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return text;
}

/// In lower case, with its dot.
inline std::string extension_of(std::string_view path) {
    return lower_case(sdk::to_utf8(sdk::to_path(path).extension()));
}

/// A decoder would only call such a file corrupt.
inline void expect_content(std::string_view bytes, const std::string& name) {
    if (bytes.empty()) {
        throw Error("the file is empty", name);
    }
}

inline std::string read_content(sdk::Request& request, const std::string& name) {
    stock::check_size(request, name, stock::max_art_size);
    std::string bytes = request.read(name);
    expect_content(bytes, name);
    return bytes;
}

/// The source path that `value`, which stands in `source`, names. It counts from the source root, or from the folder of
/// `source` if it starts with "./" or "../". The disk has no say: a look at the file would make it a source dependency.
inline std::string read_reference(const Value& value, const std::string& source) {
    std::string text = value.string();
    std::ranges::replace(text, '\\', '/');
    if (text.starts_with('/') || text.find(":/") == 1) {
        value.fail("'" + value.string() + "' is an absolute path" +
                   note("give it from the source folder, or from this file with './'"));
    }
    std::string path = sdk::beside(text.starts_with("./") || text.starts_with("../") ? source : "", text);
    if (path.starts_with("../")) {
        value.fail("'" + value.string() + "' is outside the source folders");
    }
    if (path.empty() || path == "." || path == ".." || path.ends_with('/')) {
        value.fail("'" + value.string() + "' does not name a file");
    }
    return path;
}

/// Such a product is not shipped, and lies in the last of the source folders.
inline bool is_intermediate(const sdk::Request& request, const sdk::Input& input) {
    return input.file == request.source_dirs.back() / sdk::to_path(input.path);
}

[[noreturn]] inline void fail_cut_short() {
    throw Error("the file is cut short");
}

inline std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        fail_cut_short();
    }
    return bytes.substr(offset, size);
}

template <typename T>
T load(std::string_view bytes, uint64_t offset) {
    T value;
    slice(bytes, offset, sizeof(T)).copy(reinterpret_cast<char*>(&value), sizeof(T));
    return value;
}

template <typename T>
void append(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

constexpr size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

} // namespace assetninja::art
