#pragma once

#include <assetninja/diagnostic.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace assetninja::model {

/// With glTF's numbers.
enum class Component { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, real = 5126 };

/// Calls `use` with a number of the component's type.
auto with_type(Component component, auto use) {
    switch (component) {
    case Component::int8:
        return use(int8_t{});
    case Component::uint8:
        return use(uint8_t{});
    case Component::int16:
        return use(int16_t{});
    case Component::uint16:
        return use(uint16_t{});
    case Component::uint32:
        return use(uint32_t{});
    case Component::real:
        return use(float{});
    }
    throw Error("this is not valid glTF: there is no component type " + std::to_string(static_cast<int>(component)));
}

/// The filters of EXT_meshopt_compression.
enum class Filter { none, octahedral, quaternion, exponential };

/// An accessor's elements, with nothing between them.
struct Stream {
    Component component = Component::real;
    size_t width = 1; ///< Components in an element.
    bool is_normalized = false;
    std::string bytes;
    Filter filter = Filter::none; ///< If it has one, the bytes are only for a compressed product, and not for reading.

    template <typename Number>
    static Stream of(const std::vector<Number>& numbers, Component component, size_t width,
                     bool is_normalized = false) {
        const auto* first = reinterpret_cast<const char*>(numbers.data());
        return {component, width, is_normalized, {first, first + numbers.size() * sizeof(Number)}};
    }

    size_t element_size() const;
    size_t count() const { return bytes.size() / element_size(); }

    /// The components as they are stored.
    std::vector<float> numbers() const;
    std::vector<uint32_t> indices() const;

    /// What the components stand for.
    std::vector<float> values() const;

    bool is_finite() const;

    /// A stream of the elements at `places`.
    Stream gather(std::span<const uint32_t> places) const;
};

} // namespace assetninja::model
