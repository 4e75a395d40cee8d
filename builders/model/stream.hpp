#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace assetninja::model {

/// With glTF's numbers.
enum class Component { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, real = 5126 };

/// An accessor's elements, with nothing between them.
struct Stream {
    Component component = Component::real;
    size_t width = 1; ///< Components in an element.
    bool is_normalized = false;
    std::string bytes;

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

    /// A stream of the elements at `places`.
    Stream gather(std::span<const uint32_t> places) const;
};

} // namespace assetninja::model
