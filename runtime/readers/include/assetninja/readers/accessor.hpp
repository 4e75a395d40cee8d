// The arrays of numbers in a model's products.
#pragma once

#include <assetninja/readers/read.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace assetninja::readers {

/// With glTF's numbers, which are also OpenGL's.
enum class Component : std::uint32_t {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    uint32 = 5125,
    float32 = 5126,
};

/// In bytes. 0 for a number that is none of the above.
std::uint32_t size_of(Component component);

struct Accessor {
    Component component = Component::float32;
    std::uint32_t width = 1;    ///< Components in an element: from 1 to 4, or 16.
    bool is_normalized = false; ///< Whether integers stand for numbers from 0, or -1, to 1.
    std::uint32_t count = 0;    ///< Of elements.
    std::uint32_t stride = 0;   ///< Bytes from one element to the next.
    ByteView bytes;             ///< `count` times `stride` of them.

    /// If the product is compressed, `bytes` is a view of this and not of the product.
    std::shared_ptr<const std::vector<std::byte>> unpacked{};

    /// What a component stands for. Asking for one that is not there ends the program.
    double value(std::uint32_t element, std::uint32_t component_index = 0) const;
    double meaning_of(double stored) const;

    /// The VkFormat from which a shader reads floats, or if `as_integer`, integers, as it does for joints.
    /// 0 if Vulkan has none.
    std::uint32_t vk_format(bool as_integer = false) const;
};

/// By glTF's names, such as "POSITION" and "TEXCOORD_0".
using Attributes = std::map<std::string, Accessor, std::less<>>;

} // namespace assetninja::readers
