// libspng reads a PNG file's header and metadata, and can decode any. The common kinds take a quicker way.
#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"
#include "builders/texture/decode/quick_png.hpp"

#include <spng.h>

#include <istream>
#include <memory>

namespace assetninja::texture {
namespace {

void check(int status) {
    if (status == SPNG_IO_EOF) {
        art::fail_cut_short();
    }
    if (status != 0) {
        throw Error(std::string("cannot read this PNG file: ") + spng_strerror(status));
    }
}

bool is_there(int status) {
    check(status == SPNG_ECHUNKAVAIL ? 0 : status);
    return status == 0;
}

int read_piece(spng_ctx* /*context*/, void* file, void* piece, size_t size) {
    return static_cast<std::istream*>(file)->read(static_cast<char*>(piece), static_cast<std::streamsize>(size))
               ? 0
               : SPNG_IO_EOF;
}

/// A profile overrides the chunk that says sRGB, and that overrides gamma and chromaticities.
Metadata read_metadata(spng_ctx* context) {
    Metadata metadata;
    if (spng_exif exif{}; is_there(spng_get_exif(context, &exif))) {
        metadata.orientation = orientation_in_exif({exif.data, exif.length});
    }
    if (spng_iccp iccp{}; is_there(spng_get_iccp(context, &iccp))) {
        metadata.profile.assign(iccp.profile, iccp.profile_len);
    } else if (uint8_t intent = 0; !is_there(spng_get_srgb(context, &intent))) {
        if (double gamma = 0; is_there(spng_get_gama(context, &gamma)) && gamma > 0) {
            metadata.gamma = 1 / gamma;
        }
        if (spng_chrm xy{}; is_there(spng_get_chrm(context, &xy))) {
            metadata.chromaticities = {xy.white_point_x, xy.white_point_y, xy.red_x,  xy.red_y,
                                       xy.green_x,       xy.green_y,       xy.blue_x, xy.blue_y};
        }
    }
    return metadata;
}

template <typename Channel>
Image decode_texels(spng_ctx* context, const spng_ihdr& header, std::istream& file, uint64_t size) {
    // The quick way holds the file in memory beside the picture, which a very large one is not worth.
    constexpr uint64_t largest_file = 100'000'000;
    spng_trns key{};
    if (size <= largest_file && header.bit_depth >= 8 && header.color_type != SPNG_COLOR_TYPE_INDEXED &&
        header.interlace_method == SPNG_INTERLACE_NONE && !is_there(spng_get_trns(context, &key))) {
        const size_t samples = 1 + (header.color_type & 2) + (header.color_type >> 2);
        const auto resume_at = file.tellg();
        if (auto picture = decode_png_quickly<Channel>(file, size, header.width, header.height, samples)) {
            return std::move(*picture);
        }
        file.clear();
        file.seekg(resume_at);
    }
    Picture<Channel> picture(header.width, header.height);
    check(spng_decode_image(context, picture.texels.data(), picture.bytes().size(),
                            sizeof(Channel) == 2 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    check(spng_decode_chunks(context)); // This checks the last CRC.
    return picture;
}

} // namespace

Decoded decode_png(std::istream& file, uint64_t size) {
    // The chunks' CRCs cover the same bytes as zlib's checksum.
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32),
                                                                      spng_ctx_free);
    check(spng_set_png_stream(context.get(), read_piece, &file));
    spng_ihdr header{};
    check(spng_get_ihdr(context.get(), &header));
    check_size(header.width, header.height);
    Metadata metadata = read_metadata(context.get());
    return {header.bit_depth == 16 ? decode_texels<uint16_t>(context.get(), header, file, size)
                                   : decode_texels<uint8_t>(context.get(), header, file, size),
            std::move(metadata)};
}

} // namespace assetninja::texture
