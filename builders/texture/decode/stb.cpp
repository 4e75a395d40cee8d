#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"

#include <stb_image.h>

#include <climits>
#include <memory>

namespace assetninja::texture {
namespace {

/// stb makes up the texels that a file lacks, so this notes whether it has asked for more than there is.
struct Reader {
    static int read(void* self, char* buffer, int wanted) {
        Reader& reader = *static_cast<Reader*>(self);
        reader.look_ahead = reader.look_ahead != nullptr ? reader.look_ahead : buffer;
        const int size = static_cast<int>(reader.rest.copy(buffer, wanted));
        reader.rest.remove_prefix(size);
        reader.is_cut_short |= size == 0 || (size < wanted && buffer != reader.look_ahead);
        if (size == 0) {
            std::fill_n(buffer, wanted, '\n'); // on zeros, the decoder of HDR would never end
            return wanted;
        }
        return size;
    }

    static void skip(void* self, int size) {
        std::string_view& rest = static_cast<Reader*>(self)->rest;
        rest.remove_prefix(std::min<size_t>(size, rest.size()));
    }

    static int is_at_end(void* self) { return static_cast<Reader*>(self)->rest.empty() ? 1 : 0; }

    std::string_view rest;
    const char* look_ahead = nullptr; ///< stb's own buffer, which the first read fills and the last one need not.
    bool is_cut_short = false;
};

template <typename Channel>
Image load(std::string_view bytes, Channel* (*decoder)(const stbi_io_callbacks*, void*, int*, int*, int*, int)) {
    const stbi_io_callbacks callbacks{Reader::read, Reader::skip, Reader::is_at_end};
    Reader reader{bytes};
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<Channel, decltype(&stbi_image_free)> texels(
        decoder(&callbacks, &reader, &width, &height, &channels, 4), stbi_image_free);
    if (reader.is_cut_short) {
        art::fail_cut_short();
    }
    if (!texels) {
        throw Error(std::string("cannot read this image: ") + stbi_failure_reason());
    }
    Picture<Channel> picture(width, height);
    std::memcpy(picture.texels.data(), texels.get(), picture.bytes().size());
    return picture;
}

} // namespace

Image decode_with_stb(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
        throw Error("this is not a PNG, JPEG, WebP, TIFF, TGA, BMP, HDR or EXR image, or its header is damaged");
    }
    check_size(width, std::abs(int64_t{height})); // a BMP file that starts at the top has a negative height
    return stbi_is_hdr_from_memory(data, size) != 0 ? load(bytes, stbi_loadf_from_callbacks)
                                                    : load(bytes, stbi_load_from_callbacks);
}

} // namespace assetninja::texture
