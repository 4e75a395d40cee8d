#include "builders/texture/decode.hpp"

#include "builders/art/sources.hpp"

#include <spng.h>

#include <memory>

namespace assetninja::texture {
namespace {

void check_png(int status) {
    if (status == SPNG_IO_EOF) {
        art::fail_cut_short();
    }
    if (status != 0) {
        throw Error(std::string("cannot read this PNG file: ") + spng_strerror(status));
    }
}

template <typename Channel>
Image decode_png_as(spng_ctx* context, const spng_ihdr& header, spng_format format) {
    Picture<Channel> picture(header.width, header.height);
    check_png(spng_decode_image(context, picture.texels.data(), picture.bytes().size(), format, SPNG_DECODE_TRNS));
    return picture;
}

Image decode_png(std::string_view bytes) {
    // The chunks' CRCs cover the same bytes as zlib's checksum.
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32),
                                                                      spng_ctx_free);
    check_png(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check_png(spng_get_ihdr(context.get(), &header));
    check_size(header.width, header.height);
    Image image = header.bit_depth == 16 ? decode_png_as<uint16_t>(context.get(), header, SPNG_FMT_RGBA16)
                                         : decode_png_as<uint8_t>(context.get(), header, SPNG_FMT_RGBA8);
    check_png(spng_decode_chunks(context.get())); // which checks the last CRC
    return image;
}

} // namespace

void check_size(int64_t width, int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > largest_side) {
        throw Error("the image is " + std::to_string(width) + "x" + std::to_string(height) +
                    ", but each side must be from 1 to " + std::to_string(largest_side));
    }
}

Image decode(const std::string& bytes) {
    if (bytes.starts_with("\x89PNG")) {
        return decode_png(bytes);
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return decode_jpeg(bytes);
    }
    if (bytes.starts_with("RIFF") && art::slice(bytes, 8, 4) == "WEBP") {
        return decode_webp(bytes);
    }
    // TGA has no signature, but no other format has such a second byte.
    if (bytes.size() > 1 && (bytes[1] == 0 || bytes[1] == 1)) {
        return decode_tga(bytes);
    }
    return bytes.starts_with("v/1\x01") ? decode_exr(bytes) : decode_with_stb(bytes);
}

} // namespace assetninja::texture
