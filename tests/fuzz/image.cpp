// Ready-made KTX2 and DDS files, .texture files, EXIF blocks, and the images that our own code helps to decode: PNG,
// BMP and TGA.
#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"
#include "builders/texture/ready_made.hpp"
#include "builders/texture/recipe.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <sstream>

namespace assetninja {
namespace {

/// A header alone can ask for a gigabyte, which is allowed but slow.
bool is_small_image(std::string_view bytes) {
    constexpr int64_t longest = 256;
    const auto are_short = [](int64_t width, int64_t height) {
        return width <= longest && std::abs(height) <= longest;
    };
    if (bytes.starts_with("\x89PNG")) { // Its sides are big-endian.
        return (art::load<uint64_t>(bytes, 16) & 0x00FFFFFF00FFFFFFU) == 0;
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
