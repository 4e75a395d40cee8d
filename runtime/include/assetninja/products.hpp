// The types that AssetNinja's generated code uses: product ids, and embedded products.
#pragma once

#include <assetninja/assets/asset_id.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace assetninja {

/// A string literal as a template argument.
template <std::size_t Size>
struct Text {
    consteval Text(const char (&text)[Size]) { std::copy_n(text, Size, characters); }

    char characters[Size]{};
};

/// A product whose type, such as "material", is part of its C++ type.
template <Text Type>
struct ProductId {
    StableId asset_id;
    std::uint32_t sub_id = 0;
    std::string_view path;
};

template <Text Path>
consteval int no_such_product() {
    static_assert(sizeof Path == 0, "the asset target has no product with this path");
    return 0;
}

/// Products that are part of the program. The bytes of each start at a multiple of 16, and are followed by a zero.
class EmbeddedProducts {
public:
    struct Entry {
        std::string_view path;
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    constexpr EmbeddedProducts(std::span<const Entry> entries, const std::byte* data, const Entry& catalog)
        : entries_(entries), data_(data), catalog_(catalog) {}

    /// Returns the entries, sorted by path.
    constexpr std::span<const Entry> entries() const { return entries_; }

    constexpr std::span<const std::byte> bytes(const Entry& entry) const { return {data_ + entry.offset, entry.size}; }

    constexpr std::optional<std::span<const std::byte>> find(std::string_view path) const {
        const auto entry = std::ranges::lower_bound(entries_, path, {}, &Entry::path);
        return entry != entries_.end() && entry->path == path ? std::optional(bytes(*entry)) : std::nullopt;
    }

    /// Returns a catalog of just these products. It is not among `entries()`.
    constexpr std::span<const std::byte> catalog() const { return bytes(catalog_); }

private:
    std::span<const Entry> entries_;
    const std::byte* data_;
    Entry catalog_;
};

} // namespace assetninja
