// Ready-made KTX2 and DDS files, .texture files, EXIF blocks, and the images that our own code helps to decode: PNG,
// BMP, TGA, TIFF and WebP.
#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"
#include "builders/texture/ready_made.hpp"
#include "builders/texture/recipe.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <webp/decode.h>

#include <sstream>

namespace assetninja {
namespace {

constexpr int64_t longest = 256;

/// Looks at the sides of the first image and of its tiles.
bool is_small_tiff(std::string_view bytes) {
    const uint64_t directory = art::load<uint32_t>(bytes, 4);
    for (uint64_t i = 0; i < art::load<uint16_t>(bytes, directory); ++i) {
        const auto [tag_and_type, count, value] = art::load<std::array<uint32_t, 3>>(bytes, directory + 2 + 12 * i);
        const uint32_t tag = tag_and_type & 0xFFFFU;
        const bool is_side = tag == 256 || tag == 257 || tag == 322 || tag == 323;
        if (is_side && (count != 1 || value > longest || tag_and_type >> 16U > 4)) {
            return false;
        }
    }
    return true;
}

/// A header alone can ask for a gigabyte, which is allowed but slow.
bool is_small_image(std::string_view bytes) {
    const auto are_short = [](int64_t width, int64_t height) {
        return width <= longest && std::abs(height) <= longest;
    };
    if (bytes.starts_with("\x89PNG")) { // Its sides are big-endian.
        return (art::load<uint64_t>(bytes, 16) & 0x00FFFFFF00FFFFFFU) == 0;
    }
    if (bytes.starts_with("II*")) {
        return is_small_tiff(bytes);
    }
    if (bytes.starts_with("RIFF")) {
        int width = 0;
        int height = 0;
        WebPGetInfo(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), &width, &height);
        return are_short(width, height);
    }
    if (bytes.starts_with("BM")) {
        return art::load<uint32_t>(bytes, 14) >= 40 &&
               are_short(art::load<int32_t>(bytes, 18), art::load<int32_t>(bytes, 22));
    }
    return art::load<uint8_t>(bytes, 1) <= 1 &&
           are_short(art::load<uint16_t>(bytes, 12), art::load<uint16_t>(bytes, 14));
}

} // namespace

void fuzz::run(std::string_view bytes) {
    texture::Workers alone;
    if (bytes.starts_with("DDS")) {
        texture::check_dds(bytes);
    } else if (bytes.starts_with("\xABKTX")) {
        texture::check_ktx2(std::string(bytes), alone);
    } else if (bytes.starts_with("{")) {
        texture::parse_recipe(Value::parse(std::string(bytes), "a.texture"), "a.texture");
    } else if (bytes.starts_with("Exif")) {
        texture::orientation_in_exif(bytes);
    } else if (is_small_image(bytes)) {
        std::istringstream file{std::string(bytes)};
        texture::decode(file, bytes.size(), alone);
    }
}

} // namespace assetninja
