#include "builders/texture/ktx2.hpp"

#include "builders/art/sources.hpp"

#include <zstd.h>

#include <numeric>

namespace assetninja::texture {
namespace {

using formats::Ktx2Header;
using formats::Ktx2Level;

// The numbers and layouts of the Khronos Data Format Specification.
constexpr uint8_t alpha_channel = 15;
constexpr uint8_t linear_qualifier = 0x10;
constexpr uint8_t signed_float_qualifiers = 0xC0;

struct BasicBlock {
    uint32_t vendor_and_type = 0;
    uint16_t version = 2;
    uint16_t size = 0;
    uint8_t color_model = 0;
    uint8_t primaries = 0;
    uint8_t transfer = 0;
    uint8_t flags = 0;
    std::array<uint8_t, 4> block_sides_less_one{};
    std::array<uint8_t, 8> plane_sizes{};
};

struct Sample {
    uint16_t bit_offset = 0;
    uint8_t bits_less_one = 0;
    uint8_t channel = 0;
    uint32_t position = 0;
    uint32_t lower = 0;
    uint32_t upper = 0;
};

struct Layout {
    uint8_t color_model;
    std::vector<uint8_t> channels; ///< They share a block's bits equally.
};

Layout layout_of(Encoding encoding) {
    switch (encoding) {
    case Encoding::r16:
        return {1, {0}};
    case Encoding::bc1:
        return {128, {0}};
    case Encoding::bc3:
        return {130, {alpha_channel, 0}};
    case Encoding::bc4:
        return {131, {0}};
    case Encoding::bc5:
        return {132, {0, 1}};
    case Encoding::astc:
        return {162, {0}};
    default:
        return {1, {0, 1, 2, alpha_channel}};
    }
}

std::string describe_format(const Choice& choice) {
    const Format& format = choice.format;
    const auto [color_model, channels] = layout_of(format.encoding);
    const auto side = static_cast<uint8_t>(format.block_side - 1);
    const BasicBlock block{.size = static_cast<uint16_t>(sizeof(BasicBlock) + channels.size() * sizeof(Sample)),
                           .color_model = color_model,
                           .primaries = static_cast<uint8_t>(choice.is_color() ? 1 : 0), // BT.709, or none
                           .transfer = static_cast<uint8_t>(choice.is_srgb() ? 2 : 1),
                           .block_sides_less_one = {side, side},
                           .plane_sizes = {static_cast<uint8_t>(format.block_size)}};
    std::string bytes;
    art::append(bytes, uint32_t{block.size + 4U});
    art::append(bytes, block);

    const size_t bits = size_t{format.block_size} * 8 / channels.size();
    for (size_t i = 0; i < channels.size(); ++i) {
        Sample sample{.bit_offset = static_cast<uint16_t>(i * bits),
                      .bits_less_one = static_cast<uint8_t>(bits - 1),
                      .channel = channels[i],
                      .upper = bits < 32 ? (1U << bits) - 1 : UINT32_MAX};
        if (format.encoding == Encoding::rgba16f) {
            sample.channel |= signed_float_qualifiers;
            sample.lower = std::bit_cast<uint32_t>(-1.0F);
            sample.upper = std::bit_cast<uint32_t>(1.0F);
        } else if (sample.channel == alpha_channel && choice.is_srgb()) {
            sample.channel |= linear_qualifier;
        }
        art::append(bytes, sample);
    }
    return bytes;
}

std::string key_value(const std::string& key, const std::string& value) {
    std::string bytes;
    art::append(bytes, static_cast<uint32_t>(key.size() + value.size() + 2));
    bytes += key + '\0' + value + '\0';
    bytes.resize(art::round_up(bytes.size(), 4));
    return bytes;
}

std::string supercompress(std::string_view bytes, int level) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level);
    if (ZSTD_isError(size) != 0) {
        throw Error(std::string("cannot compress with zstd: ") + ZSTD_getErrorName(size));
    }
    packed.resize(size);
    return packed;
}

} // namespace

std::string write_ktx2(std::vector<Level> levels, const Choice& choice, int zstd) {
    const Format& format = choice.format;
    const std::string descriptor = describe_format(choice);
    // The writer has no version here, since a new one would then change every product.
    const std::string key_values =
        (format.has_one_channel() ? key_value("KTXswizzle", "rrr1") : "") + key_value("KTXwriter", "AssetNinja");
    const size_t index_end = sizeof(Ktx2Header) + levels.size() * sizeof(Ktx2Level);
    Ktx2Header header{.vk_format = choice.is_srgb() ? format.vk_format_srgb : format.vk_format,
                      .type_size = format.has_16_bits() ? 2U : 1U,
                      .width = levels.front().width,
                      .height = levels.front().height,
                      .levels = static_cast<uint32_t>(levels.size()),
                      .supercompression = zstd != 0 ? Ktx2Header::zstd : 0,
                      .descriptor_offset = static_cast<uint32_t>(index_end),
                      .descriptor_size = static_cast<uint32_t>(descriptor.size()),
                      .key_values_offset = static_cast<uint32_t>(index_end + descriptor.size()),
                      .key_values_size = static_cast<uint32_t>(key_values.size())};
    std::ranges::copy(formats::ktx2_identifier, header.identifier.begin());

    std::string file;
    const auto add_size = [](size_t size, const Level& level) { return size + level.bytes.size(); };
    file.reserve(std::accumulate(levels.begin(), levels.end(), size_t{1024}, add_size));
    art::append(file, header);
    file.resize(index_end);
    file += descriptor + key_values;
    const size_t alignment = zstd != 0 ? 1 : std::lcm(format.block_size, 4U);
    for (size_t i = levels.size(); i-- > 0;) {
        const std::string bytes = std::move(levels[i].bytes);
        const size_t offset = art::round_up(file.size(), alignment);
        file.resize(offset);
        zstd != 0 ? file += supercompress(bytes, zstd) : file += bytes;
        const Ktx2Level level{offset, file.size() - offset, bytes.size()};
        std::memcpy(&file[sizeof(Ktx2Header) + i * sizeof(Ktx2Level)], &level, sizeof(level));
    }
    return file;
}

} // namespace assetninja::texture
