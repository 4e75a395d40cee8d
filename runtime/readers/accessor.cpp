#include <assetninja/readers/accessor.hpp>

#include "bytes.hpp"

#include <algorithm>

namespace assetninja::readers {
namespace {

double number_at(ByteView bytes, std::uint64_t offset, Component component) {
    switch (component) {
    case Component::int8:
        return *load<std::int8_t>(bytes, offset);
    case Component::uint8:
        return *load<std::uint8_t>(bytes, offset);
    case Component::int16:
        return *load<std::int16_t>(bytes, offset);
    case Component::uint16:
        return *load<std::uint16_t>(bytes, offset);
    case Component::uint32:
        return *load<std::uint32_t>(bytes, offset);
    default:
        return *load<float>(bytes, offset);
    }
}

bool is_signed(Component component) {
    return component == Component::int8 || component == Component::int16;
}

} // namespace

std::uint32_t size_of(Component component) {
    switch (component) {
    case Component::int8:
    case Component::uint8:
        return 1;
    case Component::int16:
    case Component::uint16:
        return 2;
    case Component::uint32:
    case Component::float32:
        return 4;
    }
    return 0;
}

double Accessor::value(std::uint32_t element, std::uint32_t component_index) const {
    detail::require(element < count && component_index < width, "asked an accessor for a value past its end");
    const std::uint64_t offset = std::uint64_t{element} * stride + std::uint64_t{component_index} * size_of(component);
    return meaning_of(number_at(bytes, offset, component));
}

double Accessor::meaning_of(double stored) const {
    if (!is_normalized || component == Component::float32) {
        return stored;
    }
    const std::uint64_t largest = (std::uint64_t{1} << (8 * size_of(component) - (is_signed(component) ? 1 : 0))) - 1;
    return std::max(stored / static_cast<double>(largest), -1.0);
}

std::uint32_t Accessor::vk_format(bool as_integer) const {
    if (width > 4) {
        return 0;
    }
    // By width. VkFormat has UINT, SINT and SFLOAT for 32 bits. For fewer it has UNORM, SNORM, USCALED, SSCALED, UINT
    // and SINT.
    constexpr std::uint32_t first_of_8_bits[]{0, 9, 16, 23, 37};
    constexpr std::uint32_t first_of_16_bits[]{0, 70, 77, 84, 91};
    constexpr std::uint32_t first_of_32_bits[]{0, 98, 101, 104, 107};
    if (size_of(component) == 4) {
        const bool is_float = component == Component::float32;
        return as_integer == is_float ? 0 : first_of_32_bits[width] + (is_float ? 2 : 0);
    }
    const std::uint32_t first = (size_of(component) == 1 ? first_of_8_bits : first_of_16_bits)[width];
    return first + (as_integer ? 4 : is_normalized ? 0 : 2) + (is_signed(component) ? 1 : 0);
}

} // namespace assetninja::readers
