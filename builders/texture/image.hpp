#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace assetninja::texture {

/// Red, green, blue and alpha.
template <typename Channel>
using Texel = std::array<Channel, 4>;

/// Rows from the top, without padding.
template <typename Channel>
struct Picture {
    Picture(uint32_t columns, uint32_t rows) : width(columns), height(rows), texels(size_t{columns} * rows) {}

    std::string_view bytes() const {
        return {reinterpret_cast<const char*>(texels.data()), texels.size() * sizeof(Texel<Channel>)};
    }

    uint32_t width;
    uint32_t height;
    std::vector<Texel<Channel>> texels;
};

/// A picture with the depth and the values that its file has.
using Image = std::variant<Picture<uint8_t>, Picture<uint16_t>, Picture<float>>;

} // namespace assetninja::texture
