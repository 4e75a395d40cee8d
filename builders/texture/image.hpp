#pragma once

#include "builders/texture/bulk.hpp"

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace assetninja::texture {

/// A texel has red, green, blue and alpha.
template <typename Channel>
using Texel = std::array<Channel, 4>;

/// The rows run from the top, without padding. The faces of a cube, the layers of an array and the slices of a volume
/// are all called slices here, and lie one below the other.
template <typename Channel>
struct Picture {
    Picture(uint32_t columns, uint32_t rows_of_slice, uint32_t slice_count = 1)
        : width(columns), height(rows_of_slice), slices(slice_count), texels(size_t{width} * rows()) {}

    size_t rows() const { return size_t{height} * slices; }
    Texel<Channel>* row(size_t y) { return &texels[y * width]; }
    const Texel<Channel>* row(size_t y) const { return &texels[y * width]; }

    std::string_view bytes() const {
        return {reinterpret_cast<const char*>(texels.data()), texels.size() * sizeof(Texel<Channel>)};
    }

    uint32_t width;
    uint32_t height;
    uint32_t slices;
    Bulk<Texel<Channel>> texels;
};

/// A picture with the depth and the values that its file has.
using Image = std::variant<Picture<uint8_t>, Picture<uint16_t>, Picture<float>>;

struct Sides {
    uint32_t width;
    uint32_t height;
    uint32_t slices;

    bool operator==(const Sides&) const = default;
};

inline Sides sides_of(const Image& image) {
    return std::visit([](const auto& picture) { return Sides{picture.width, picture.height, picture.slices}; }, image);
}

} // namespace assetninja::texture
