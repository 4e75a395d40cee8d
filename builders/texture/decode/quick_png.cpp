// libdeflate is several times as fast as zlib, but inflates only a whole stream at once. So that this needs no second
// picture's worth of memory, the rows are inflated into the end of the picture, and move to their places as they are
// unfiltered.
#include "builders/texture/decode/quick_png.hpp"

#include "builders/texture/decode/png_filters.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstring>
#include <istream>
#include <memory>

namespace assetninja::texture {
namespace {

uint32_t big_endian(const uint8_t* bytes) {
    return uint32_t{bytes[0]} << 24U | uint32_t{bytes[1]} << 16U | uint32_t{bytes[2]} << 8U | bytes[3];
}

/// Joins the IDAT chunks. Returns nothing unless their CRCs are right and the file has its end.
std::optional<Bulk<uint8_t>> read_stream(std::istream& file, uint64_t size) {
    const auto read = [&](uint8_t* to, size_t count) {
        return file.read(reinterpret_cast<char*>(to), static_cast<std::streamsize>(count)).good();
    };
    Bulk<uint8_t> stream(size);
    size_t used = 0;
    std::array<uint8_t, 8> head{};
    for (file.seekg(8); read(head.data(), head.size());) {
        const uint64_t length = big_endian(head.data());
        if (length + 4 > size - used || !read(&stream[used], length + 4)) {
            break;
        }
        if (std::memcmp(&head[4], "IEND", 4) == 0) {
            stream.resize(used);
            return stream;
        }
        if (std::memcmp(&head[4], "IDAT", 4) == 0) {
            if (libdeflate_crc32(libdeflate_crc32(0, &head[4], 4), &stream[used], length) !=
                big_endian(&stream[used + length])) {
                break;
            }
            used += length;
        }
    }
    return std::nullopt;
}

bool inflate(std::istream& file, uint64_t file_size, uint8_t* rows, size_t size) {
    constexpr size_t zlib_header = 2;
    const std::optional<Bulk<uint8_t>> stream = read_stream(file, file_size);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return stream && stream->size() > zlib_header && inflater &&
           libdeflate_deflate_decompress(inflater.get(), stream->data() + zlib_header, stream->size() - zlib_header,
                                         rows, size, nullptr) == LIBDEFLATE_SUCCESS;
}

} // namespace

template <typename Channel>
std::optional<Picture<Channel>> decode_png_quickly(std::istream& file, uint64_t size, uint32_t width, uint32_t height,
                                                   size_t samples) {
    // The spare rows make room for each row's filter byte, and keep the texels that are written behind the bytes that
    // are still to be read. The last texel is read with a few bytes more than it has.
    Picture<Channel> picture(width, height + std::min<uint32_t>(height, most_rows_in_band) + (height + 8) / width + 1);
    const size_t inflated_size = height * (1 + width * samples * sizeof(Channel));
    uint8_t* rows = reinterpret_cast<uint8_t*>(picture.texels.data()) + picture.bytes().size() - inflated_size - 8;
    picture.height = height;
    if (!inflate(file, size, rows, inflated_size) || !unfilter_png(rows, samples, picture)) {
        return std::nullopt;
    }
    picture.texels.resize(size_t{width} * height);
    return picture;
}

template std::optional<Picture<uint8_t>> decode_png_quickly(std::istream&, uint64_t, uint32_t, uint32_t, size_t);
template std::optional<Picture<uint16_t>> decode_png_quickly(std::istream&, uint64_t, uint32_t, uint32_t, size_t);

} // namespace assetninja::texture
