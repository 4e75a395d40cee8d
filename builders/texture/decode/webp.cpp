#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"

#include <webp/decode.h>

namespace assetninja::texture {
namespace {

/// The body of a chunk, or nothing if the file has none of that name.
std::string_view find_chunk(std::string_view bytes, std::string_view name) {
    for (uint64_t at = 12; at + 8 <= bytes.size(); at += 8 + art::round_up(art::load<uint32_t>(bytes, at + 4), 2)) {
        if (bytes.substr(at, 4) == name) {
            return bytes.substr(at + 8, art::load<uint32_t>(bytes, at + 4));
        }
    }
    return {};
}

} // namespace

Decoded decode_webp(std::string_view bytes) {
    art::slice(bytes, 8, art::load<uint32_t>(bytes, 4));
    const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
    const auto check = [](bool succeeded) {
        if (!succeeded) {
            throw Error("cannot read this WebP file: it is damaged");
        }
    };
    WebPBitstreamFeatures features{};
    check(WebPGetFeatures(data, bytes.size(), &features) == VP8_STATUS_OK);
    if (features.has_animation != 0) {
        throw Error("this WebP file is an animation" + note("save one frame, or give the file to the builder 'copy'"));
    }
    check_size(features.width, features.height);
    Picture<uint8_t> picture(features.width, features.height);
    check(WebPDecodeRGBAInto(data, bytes.size(), picture.texels.front().data(), picture.bytes().size(),
                             features.width * 4) != nullptr);
    return {std::move(picture),
            {.orientation = orientation_in_exif(find_chunk(bytes, "EXIF")),
             .profile = std::string(find_chunk(bytes, "ICCP"))}};
}

} // namespace assetninja::texture
