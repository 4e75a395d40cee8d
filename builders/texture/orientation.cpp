#include "builders/texture/metadata.hpp"

#include <algorithm>

namespace assetninja::texture {
namespace {

template <typename Channel>
Picture<Channel> oriented(const Picture<Channel>& picture, int orientation) {
    const bool is_transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Picture<Channel> upright(is_transposed ? picture.height : picture.width,
                             is_transposed ? picture.width : picture.height);
    constexpr size_t band = 16; // A turn reads columns, of which the cache should hold several at once.
    for (size_t top = 0; top < upright.height; top += band) {
        for (size_t x = 0; x < upright.width; ++x) {
            for (size_t y = top; y < std::min<size_t>(top + band, upright.height); ++y) {
                const size_t column = is_transposed ? y : x;
                const size_t row = is_transposed ? x : y;
                upright.row(y)[x] = picture.row(from_bottom ? picture.height - 1 - row
                                                            : row)[from_right ? picture.width - 1 - column : column];
            }
        }
    }
    return upright;
}

} // namespace

int orientation_in_exif(std::string_view exif) {
    if (exif.starts_with(std::string_view("Exif\0\0", 6))) {
        exif.remove_prefix(6);
    }
    // The block is laid out as a TIFF file is, in either byte order.
    const auto number_at = [&](uint64_t at, size_t size) {
        uint64_t number = 0;
        for (size_t i = 0; i < size && at + size <= exif.size(); ++i) {
            number = number << 8U | static_cast<uint8_t>(exif[at + (exif.starts_with("MM") ? i : size - 1 - i)]);
        }
        return number;
    };
    constexpr uint64_t orientation_tag = 0x112;
    constexpr uint64_t long_type = 4;
    const uint64_t directory = number_at(4, 4);
    for (uint64_t i = 0; i < number_at(directory, 2); ++i) {
        if (const uint64_t entry = directory + 2 + 12 * i; number_at(entry, 2) == orientation_tag) {
            const uint64_t orientation = number_at(entry + 8, number_at(entry + 2, 2) == long_type ? 4 : 2);
            return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
        }
    }
    return 1;
}

void orient(Image& image, int orientation) {
    if (orientation >= 2 && orientation <= 8) {
        image = std::visit([&](const auto& picture) { return Image(oriented(picture, orientation)); }, image);
    }
}

} // namespace assetninja::texture
