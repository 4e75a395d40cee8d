#include "builders/texture/blocks.hpp"

#include "builders/texture/astc.hpp"
#include "builders/texture/block_row.hpp"

#include <half.h>

#include <atomic>
#include <cstring>
#include <numeric>

namespace assetninja::texture {
namespace {

/// Encodes the rows of blocks from `first` to before `end`.
template <typename Channel>
void encode_bc(const Picture<Channel>& picture, size_t first, size_t end, bc::Encoder<Channel> encoder,
               size_t block_size, Quality quality, uint8_t* bytes) {
    constexpr size_t batch_width = 4 * bc::most_lanes;
    const size_t left = picture.width / batch_width * batch_width;
    for (size_t number = first; number < end; ++number) {
        const BlockRow blocks(picture, 4, number);
        encoder({{blocks.row(0), blocks.row(1), blocks.row(2), blocks.row(3)}, left / 4}, quality, bytes);
        bytes += left / 4 * block_size;
        if (left < picture.width) {
            std::array<std::array<Texel<Channel>, batch_width>, 4> rest;
            for (size_t y = 0; y < 4; ++y) {
                blocks.copy(y, left, batch_width, rest[y].data());
            }
            alignas(uint32_t) std::array<uint8_t, 16 * bc::most_lanes> encoded;
            encoder({{rest[0].data(), rest[1].data(), rest[2].data(), rest[3].data()}, bc::most_lanes}, quality,
                    encoded.data());
            bytes = std::copy_n(encoded.begin(), (picture.width - left + 3) / 4 * block_size, bytes);
        }
    }
}

void encode_rows(const Picture<uint8_t>& picture, size_t first, size_t end, const Choice& choice, Quality quality,
                 uint8_t* bytes) {
    const auto encode_with = [&](bc::Encoder<uint8_t> encoder) {
        encode_bc(picture, first, end, encoder, choice.format.block_size, quality, bytes);
    };
    switch (choice.format.encoding) {
    case Encoding::bc1:
        return encode_with(bc::encode_bc1);
    case Encoding::bc3:
        return encode_with(bc::encode_bc3);
    case Encoding::bc4:
        return encode_with(bc::encode_bc4);
    case Encoding::bc5:
        return encode_with(bc::encode_bc5);
    case Encoding::bc7:
        return encode_with(choice.usage == Usage::cutout ? bc::encode_bc7_cutout : bc::encode_bc7);
    default:
        return encode_astc(picture, first, end, {choice.format.block_side, choice.is_srgb(), quality}, bytes);
    }
}

/// The format is r16, since rgba16 is stored as it is.
void encode_rows(const Picture<uint16_t>& picture, size_t first, size_t end, const Choice& /*choice*/,
                 Quality /*quality*/, uint8_t* bytes) {
    for (size_t i = first * picture.width; i < end * picture.width; ++i, bytes += 2) {
        std::memcpy(bytes, picture.texels[i].data(), 2);
    }
}

void encode_rows(const Picture<float>& picture, size_t first, size_t end, const Choice& choice, Quality quality,
                 uint8_t* bytes) {
    if (choice.format.encoding == Encoding::bc6h) {
        return encode_bc(picture, first, end, bc::encode_bc6h, choice.format.block_size, quality, bytes);
    }
    for (size_t i = first * picture.width; i < end * picture.width; ++i, bytes += 8) {
        Texel<uint16_t> halves{};
        std::ranges::transform(picture.texels[i], halves.begin(),
                               [](float value) { return Imath::half(value).bits(); });
        std::memcpy(bytes, halves.data(), 8);
    }
}

} // namespace

size_t encoded_size(const Image& level, const Format& format) {
    const auto [width, height, slices] = sides_of(level);
    return format.blocks_along(width) * format.blocks_along(height) * slices * format.block_size;
}

void encode(const Image& level, const Choice& choice, Quality quality, Workers& workers,
            const std::function<void(std::string_view)>& take) {
    const Format& format = choice.format;
    if (format.encoding == Encoding::rgba8 || format.encoding == Encoding::rgba16) {
        return take(std::visit([](const auto& picture) { return picture.bytes(); }, level));
    }
    constexpr size_t piece_size = size_t{4} << 20U;
    const uint32_t width = sides_of(level).width;
    const size_t row_size = format.blocks_along(width) * format.block_size;
    const size_t rows = encoded_size(level, format) / row_size;
    const size_t rows_in_piece = std::min(piece_size / row_size, rows);
    Bulk<uint8_t> piece(rows_in_piece * row_size);
    for (size_t top = 0; top < rows; top += rows_in_piece) {
        const size_t count = std::min(rows_in_piece, rows - top);
        workers.run_on_bands(count, size_t{width} * format.block_side, [&](size_t first, size_t end) {
            std::visit(
                [&](const auto& picture) {
                    encode_rows(picture, top + first, top + end, choice, quality, &piece[first * row_size]);
                },
                level);
        });
        take({reinterpret_cast<const char*>(piece.data()), count * row_size});
    }
}

bool is_good_in_bc1(const Image& level, Quality quality, Workers& workers) {
    // 38 dB is a mean squared error of 10.3. The rest is left for decoders that round in their own way.
    constexpr uint64_t most_per_value = 10;
    const auto& picture = std::get<Picture<uint8_t>>(level);
    const uint64_t most = most_per_value * 3 * picture.texels.size();
    std::atomic<uint64_t> total = 0;
    const size_t rows = size_t{(picture.height + 3) / 4} * picture.slices;
    workers.run_on_bands(rows, size_t{picture.width} * 4, [&](size_t first, size_t end) {
        if (total <= most) {
            std::vector<uint32_t> errors((end - first) * ((picture.width + 3) / 4));
            encode_bc(picture, first, end, bc::measure_bc1, 4, quality, reinterpret_cast<uint8_t*>(errors.data()));
            total += std::accumulate(errors.begin(), errors.end(), uint64_t{0});
        }
    });
    return total <= most;
}

} // namespace assetninja::texture
