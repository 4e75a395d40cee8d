// Bounds-checked access to a product's bytes.
#pragma once

#include <assetninja/readers/read.hpp>

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace assetninja::readers {

static_assert(std::endian::native == std::endian::little, "the products' numbers are used as they lie in memory");

inline std::optional<ByteView> slice(ByteView bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        return std::nullopt;
    }
    return bytes.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

template <class T>
std::optional<T> load(ByteView bytes, std::uint64_t offset) {
    const std::optional<ByteView> part = slice(bytes, offset, sizeof(T));
    if (!part) {
        return std::nullopt;
    }
    T value;
    std::memcpy(&value, part->data(), sizeof(T));
    return value;
}

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ReadError cut_short() {
    return {"the file is cut short"};
}

} // namespace assetninja::readers
