// The encoding of the stock builders' own binary products.
//
// A product is 4 letters that name its kind, its version, and then its fields in the order of its `fields` function.
// A number or an enumerator is 32 bits, little-endian. A string or a list is its length and then its elements.
// Nothing is padded.
//
// A product with an `addition` has two versions. The later one ends with that field, and the one before it does not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace assetninja::formats {

using Bytes = std::vector<std::byte>;

namespace detail {

template <typename T>
concept Word = std::is_same_v<T, uint32_t> || (std::is_enum_v<T> && sizeof(T) == sizeof(uint32_t));

template <typename T>
concept Byte = std::is_same_v<T, char> || std::is_same_v<T, std::byte>;

template <typename T>
void put(std::string& output, const T& value) {
    if constexpr (Byte<T>) {
        output += static_cast<char>(value);
    } else if constexpr (Word<T>) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            output += static_cast<char>(static_cast<uint32_t>(value) >> shift);
        }
    } else if constexpr (requires { value.begin(); }) {
        put(output, static_cast<uint32_t>(value.size()));
        for (const auto& element : value) {
            put(output, element);
        }
    } else {
        std::apply([&](const auto&... field) { (put(output, field), ...); }, T::fields(value));
    }
}

template <typename T>
bool take(std::string_view& input, T& value) {
    if constexpr (Byte<T> || Word<T>) {
        if (input.size() < sizeof(T)) {
            return false;
        }
        uint32_t number = 0;
        for (size_t i = 0; i < sizeof(T); ++i) {
            number |= uint32_t{static_cast<unsigned char>(input[i])} << (8 * i);
        }
        value = static_cast<T>(number);
        input.remove_prefix(sizeof(T));
        return true;
    } else if constexpr (requires { value.begin(); }) {
        // One element at a time, so that a damaged length cannot ask for more memory than the input can fill.
        uint32_t length = 0;
        bool intact = take(input, length);
        while (intact && value.size() < length) {
            value.push_back({});
            intact = take(input, value.back());
        }
        return intact;
    } else {
        return std::apply([&](auto&... field) { return (take(input, field) && ...); }, T::fields(value));
    }
}

template <typename Product>
concept HasAddition = requires(Product product) { Product::addition(product); };

template <typename Product>
uint32_t version_of(const Product& product) {
    if constexpr (HasAddition<Product>) {
        return Product::addition(product) ? Product::version : Product::version - 1;
    }
    return Product::version;
}

} // namespace detail

template <typename Product>
std::string encode(const Product& product) {
    std::string bytes(Product::magic);
    detail::put(bytes, detail::version_of(product));
    detail::put(bytes, product);
    if constexpr (detail::HasAddition<Product>) {
        if (const auto& addition = Product::addition(product)) {
            detail::put(bytes, *addition);
        }
    }
    return bytes;
}

/// Nothing if `bytes` is another kind of product, has an unknown version, or is cut short or too long.
template <typename Product>
std::optional<Product> decode(std::string_view bytes) {
    if (!bytes.starts_with(Product::magic)) {
        return std::nullopt;
    }
    bytes.remove_prefix(Product::magic.size());
    uint32_t version = 0;
    Product product;
    bool intact = detail::take(bytes, version) && detail::take(bytes, product);
    if constexpr (detail::HasAddition<Product>) {
        if (intact && version == Product::version) {
            intact = detail::take(bytes, Product::addition(product).emplace());
        }
    }
    intact = intact && bytes.empty() && version == detail::version_of(product);
    return intact ? std::optional(std::move(product)) : std::nullopt;
}

template <typename Product>
std::optional<Product> decode(std::span<const std::byte> bytes) {
    return decode<Product>(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

} // namespace assetninja::formats
