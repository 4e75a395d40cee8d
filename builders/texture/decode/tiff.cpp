// Reads the first image of a TIFF file. Grey, RGB and CMYK are read sample by sample, which keeps their depth and their
// alpha. libtiff turns the other kinds into 8-bit RGBA.
#include "builders/common/sources.hpp"
#include "builders/texture/decode/decode.hpp"
#include "builders/texture/texels.hpp"

#include <half.h>
#include <tiffio.h>

#include <memory>

namespace assetninja::texture {
namespace {

/// libtiff has one handler for the whole process, in which only one image is decoded at a time.
std::string first_error;

void keep_error(const char* /*module*/, const char* format, va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    first_error = first_error.empty() ? text.data() : first_error;
}

class Tiff {
public:
    explicit Tiff(std::string_view bytes) : bytes_(bytes) {
        first_error.clear();
        TIFFSetErrorHandler(keep_error);
        TIFFSetWarningHandler(nullptr);
        handle_.reset(TIFFClientOpen(
            "the file", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
            [](thandle_t) { return 0; }, [](thandle_t self) { return toff_t{of(self).bytes_.size()}; }, nullptr,
            nullptr));
        check(handle_ != nullptr);
    }

    TIFF* get() const { return handle_.get(); }

    void check(bool succeeded) const {
        if (!succeeded && is_cut_short_) {
            art::fail_cut_short();
        }
        if (!succeeded) {
            throw Error("cannot read this TIFF file: " + (first_error.empty() ? "it is damaged" : first_error));
        }
    }

    /// A tag that is absent has the format's default, or else is 0.
    template <typename Number>
    Number field(uint32_t tag) const {
        Number value = 0;
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

private:
    static Tiff& of(thandle_t self) { return *static_cast<Tiff*>(self); }

    static tmsize_t read(thandle_t self, void* to, tmsize_t wanted) {
        Tiff& tiff = of(self);
        const size_t size = tiff.bytes_.copy(static_cast<char*>(to), wanted, std::min(tiff.at_, tiff.bytes_.size()));
        tiff.at_ += size;
        tiff.is_cut_short_ |= size < static_cast<size_t>(wanted);
        return static_cast<tmsize_t>(size);
    }

    static toff_t seek(thandle_t self, toff_t offset, int from) {
        Tiff& tiff = of(self);
        return tiff.at_ = offset + (from == SEEK_SET ? 0 : from == SEEK_CUR ? tiff.at_ : tiff.bytes_.size());
    }

    std::string_view bytes_;
    size_t at_ = 0;
    bool is_cut_short_ = false;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_{nullptr, TIFFClose};
};

/// Reads the first `count` samples of each texel, from strips or from tiles, which may hold one sample each.
template <typename Channel, typename Sample = Channel>
Picture<Channel> read_samples(const Tiff& tiff, uint32_t width, uint32_t height, size_t count) {
    const bool is_tiled = TIFFIsTiled(tiff.get()) != 0;
    const bool is_planar = tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const size_t stride = is_planar ? 1 : tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const uint32_t piece_width = is_tiled ? tiff.field<uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const uint32_t piece_height = is_tiled ? tiff.field<uint32_t>(TIFFTAG_TILELENGTH)
                                           : std::min(tiff.field<uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
    check_size(piece_width, piece_height);
    constexpr size_t most_samples = 64;
    tiff.check(stride <= most_samples);
    if (stride * piece_width * piece_height * sizeof(Sample) > stock::max_art_size) {
        throw Error("a strip or tile of this TIFF file unpacks to more than the limit of 4 GiB");
    }

    Picture<Channel> picture(width, height);
    Bulk<Sample> piece(stride * piece_width * piece_height);
    const auto size = static_cast<tmsize_t>(piece.size() * sizeof(Sample));
    const auto read_piece = [&](uint32_t left, uint32_t top, uint16_t plane) {
        TIFF* file = tiff.get();
        const uint32_t rows = std::min(piece_height, height - top);
        const tmsize_t got =
            is_tiled ? TIFFReadEncodedTile(file, TIFFComputeTile(file, left, top, 0, plane), piece.data(), size)
                     : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, top, plane), piece.data(), size);
        tiff.check(got >= size / piece_height * rows);
        for (size_t y = 0; y < rows; ++y) {
            for (size_t x = 0; x < std::min(piece_width, width - left); ++x) {
                std::copy_n(&piece[(y * piece_width + x) * stride], is_planar ? 1 : count,
                            &picture.row(top + y)[left + x][plane]);
            }
        }
    };
    for (uint32_t top = 0; top < height; top += piece_height) {
        for (uint32_t left = 0; left < width; left += piece_width) {
            for (size_t plane = 0; plane < (is_planar ? count : 1); ++plane) {
                read_piece(left, top, plane);
            }
        }
    }
    const bool is_negative = tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE;
    for (Texel<Channel>& texel : picture.texels) {
        texel[3] = count % 2 == 0 ? texel[count - 1] : full<Channel>;
        if (count <= 2) {
            texel[0] = texel[1] = texel[2] = is_negative ? full<Channel> - texel[0] : texel[0];
        }
    }
    return picture;
}

/// Integers are multiplied by alpha as they are stored, and not in linear light, so that is undone here.
template <typename Channel>
Picture<Channel> straightened(Picture<Channel> picture, bool is_premultiplied) {
    for (size_t i = 0; is_premultiplied && i < picture.texels.size(); ++i) {
        Texel<Channel>& texel = picture.texels[i];
        for (size_t c = 0; c < 3 && texel[3] > 0; ++c) {
            texel[c] = to_channel<Channel>(static_cast<float>(texel[c]) / static_cast<float>(texel[3]));
        }
    }
    return picture;
}

Picture<uint8_t> read_any_kind(const Tiff& tiff, uint32_t width, uint32_t height) {
    Picture<uint8_t> picture(width, height);
    // It leaves the rows in their order if it is asked for the orientation that they have.
    tiff.check(TIFFReadRGBAImageOriented(tiff.get(), width, height, reinterpret_cast<uint32_t*>(picture.texels.data()),
                                         tiff.field<uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
    return straightened(std::move(picture), true);
}

/// libtiff would leave the alpha out.
Picture<uint8_t> read_palette_with_alpha(const Tiff& tiff, uint32_t width, uint32_t height) {
    const uint16_t* red = nullptr;
    const uint16_t* green = nullptr;
    const uint16_t* blue = nullptr;
    tiff.check(TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) != 0);
    const auto narrow = [](uint16_t value) { return static_cast<uint8_t>(value >> 8U); };
    Picture<uint8_t> picture = read_samples<uint8_t>(tiff, width, height, 2);
    for (Texel<uint8_t>& texel : picture.texels) {
        texel = {narrow(red[texel[0]]), narrow(green[texel[0]]), narrow(blue[texel[0]]), texel[3]};
    }
    return picture;
}

/// Refuses the numbers that neither this file nor libtiff can turn into texels.
void check_numbers(uint16_t type, uint16_t bits) {
    const bool has_floats = type == SAMPLEFORMAT_IEEEFP;
    if (has_floats ? bits != 16 && bits != 32 : type == SAMPLEFORMAT_INT || bits > 16 || !std::has_single_bit(bits)) {
        const char* const kind = has_floats ? "floats" : type == SAMPLEFORMAT_INT ? "signed integers" : "integers";
        throw Error("this TIFF file has " + std::to_string(bits) + "-bit " + kind +
                    note("save it with 8 or 16 bits without a sign, or with 32-bit floats"));
    }
}

Image read_image(const Tiff& tiff, Metadata& metadata) {
    const auto width = tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH);
    check_size(width, height);
    const auto kind = tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC);
    const auto bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto samples = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const auto number_type = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const bool has_floats = number_type == SAMPLEFORMAT_IEEEFP;
    check_numbers(number_type, bits);
    uint16_t further = 0;
    const uint16_t* meanings = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &further, &meanings);
    if (kind == PHOTOMETRIC_SEPARATED && !has_floats && samples >= 4 && (bits == 8 || bits == 16)) {
        if (samples > 4) {
            throw Error("this TIFF file has CMYK with further channels" + note("save it as RGB"));
        }
        Workers alone;
        Picture<uint8_t> picture =
            bits == 8 ? read_samples<uint8_t>(tiff, width, height, 4)
                      : convert<uint8_t>(read_samples<uint16_t>(tiff, width, height, 4), false, false, alone);
        convert_cmyk(picture, std::exchange(metadata.profile, {}), false);
        return picture;
    }
    if (kind == PHOTOMETRIC_PALETTE && bits == 8 && samples > 1) {
        return read_palette_with_alpha(tiff, width, height);
    }
    if (kind > PHOTOMETRIC_RGB || (bits != 8 && bits != 16 && !has_floats)) {
        if (further > 0) {
            throw Error("the alpha of this kind of TIFF file cannot be read" +
                        note("save it as RGB with 8 or 16 bits"));
        }
        return read_any_kind(tiff, width, height);
    }
    // The first further sample counts as alpha whatever it is called, since that is how Photoshop saves its channels.
    const size_t count = std::min<size_t>(samples, kind == PHOTOMETRIC_RGB ? 4 : 2);
    const bool is_premultiplied = further > 0 && meanings[0] == EXTRASAMPLE_ASSOCALPHA;
    if (has_floats) {
        metadata.is_premultiplied = is_premultiplied;
        return bits == 16 ? read_samples<float, Imath::half>(tiff, width, height, count)
                          : read_samples<float>(tiff, width, height, count);
    }
    if (bits == 16) {
        return straightened(read_samples<uint16_t>(tiff, width, height, count), is_premultiplied);
    }
    return straightened(read_samples<uint8_t>(tiff, width, height, count), is_premultiplied);
}

} // namespace

Decoded decode_tiff(std::string_view bytes) {
    const Tiff tiff(bytes);
    Metadata metadata;
    uint32_t size = 0;
    if (const char* profile = nullptr; TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &size, &profile) != 0) {
        metadata.profile.assign(profile, size);
    }
    Image image = read_image(tiff, metadata);
    // In TIFF the orientation is the order in which the texels are stored, so it holds for any use.
    orient(image, tiff.field<uint16_t>(TIFFTAG_ORIENTATION));
    return {std::move(image), std::move(metadata)};
}

} // namespace assetninja::texture
