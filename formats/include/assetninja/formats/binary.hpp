// The encoding of the stock builders' own binary products.
//
// A product is 4 letters that name its kind, its version, and then its fields in the order of its `fields` function.
// A number or an enumerator is 32 bits, little-endian. A string or a list is its length and then its elements.
// Nothing is padded.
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
std::string header() {
    std::string bytes(Product::magic);
    put(bytes, Product::version);
    return bytes;
}

} // namespace detail

template <typename Product>
std::string encode(const Product& product) {
    std::string bytes = detail::header<Product>();
    detail::put(bytes, product);
    return bytes;
}

/// Nothing if `bytes` is another kind of product, has another version, or is cut short or too long.
template <typename Product>
std::optional<Product> decode(std::string_view bytes) {
    const std::string header = detail::header<Product>();
    if (!bytes.starts_with(header)) {
        return std::nullopt;
    }
    bytes.remove_prefix(header.size());
    Product product;
    return detail::take(bytes, product) && bytes.empty() ? std::optional(std::move(product)) : std::nullopt;
}

template <typename Product>
std::optional<Product> decode(std::span<const std::byte> bytes) {
    return decode<Product>(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

} // namespace assetninja::formats
