#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"

#include <csetjmp>
#include <cstdio>
#include <memory>

#include <jpeglib.h>

#include <jerror.h>

namespace assetninja::texture {
namespace {

/// libjpeg cannot return an error, and an exception must not pass through C. So an error jumps back to `call`.
class Decoder {
public:
    Decoder() {
        state.err = jpeg_std_error(&errors_);
        errors_.error_exit = fail;
        errors_.emit_message = warn;
        state.client_data = this;
        call([&] { jpeg_create_decompress(&state); });
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&state); }

    /// `work` must make nothing that has a destructor.
    template <typename Work>
    void call(Work work) {
        if (setjmp(way_back_) == 0) {
            work();
            return;
        }
        if (errors_.msg_code == JWRN_JPEG_EOF) {
            art::fail_cut_short();
        }
        std::array<char, JMSG_LENGTH_MAX> cause{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&state), cause.data());
        throw Error(std::string("cannot read this JPEG file: ") + cause.data());
    }

    jpeg_decompress_struct state{};

private:
    static void fail(j_common_ptr common) { std::longjmp(static_cast<Decoder*>(common->client_data)->way_back_, 1); }

    /// libjpeg only warns of damage, and makes up the texels. These few warnings leave the texels right.
    static void warn(j_common_ptr common, int level) {
        constexpr std::array harmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_BOGUS_ICC};
        if (level < 0 && std::ranges::find(harmless, common->err->msg_code) == harmless.end()) {
            fail(common);
        }
    }

    jpeg_error_mgr errors_{};
    std::jmp_buf way_back_{};
};

Metadata read_metadata(Decoder& decoder) {
    Metadata metadata;
    for (const auto* marker = decoder.state.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view body(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (marker->marker == JPEG_APP0 + 1 && body.starts_with("Exif")) {
            metadata.orientation = orientation_in_exif(body);
            break;
        }
    }
    JOCTET* profile = nullptr;
    unsigned size = 0;
    decoder.call([&] { jpeg_read_icc_profile(&decoder.state, &profile, &size); });
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(profile, std::free);
    metadata.profile.assign(profile, profile + size);
    return metadata;
}

} // namespace

Decoded decode_jpeg(std::string_view bytes) {
    Decoder decoder;
    jpeg_decompress_struct& state = decoder.state;
    decoder.call([&] {
        jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_save_markers(&state, JPEG_APP0 + 1, 0xFFFF);
        jpeg_save_markers(&state, JPEG_APP0 + 2, 0xFFFF);
        jpeg_read_header(&state, TRUE);
    });
    check_size(state.image_width, state.image_height);
    Metadata metadata = read_metadata(decoder);
    const bool is_cmyk = state.out_color_space == JCS_CMYK;
    state.out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;

    Picture<uint8_t> picture(state.image_width, state.image_height);
    decoder.call([&] {
        jpeg_start_decompress(&state);
        while (state.output_scanline < state.output_height) {
            JSAMPROW row = picture.row(state.output_scanline)->data();
            jpeg_read_scanlines(&state, &row, 1);
        }
        jpeg_finish_decompress(&state);
    });
    if (is_cmyk) {
        // Adobe's programs store 255 for no ink, and mark their files.
        convert_cmyk(picture, std::exchange(metadata.profile, {}), state.saw_Adobe_marker != 0);
    }
    return {std::move(picture), std::move(metadata)};
}

} // namespace assetninja::texture
