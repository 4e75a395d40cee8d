#include "builders/art/sources.hpp"
#include "builders/texture/decode.hpp"

#include <webp/decode.h>

namespace assetninja::texture {

Image decode_webp(std::string_view bytes) {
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
    return picture;
}

} // namespace assetninja::texture
