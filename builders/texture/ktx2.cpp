#include "builders/texture/ktx2.hpp"

#include "builders/common/sources.hpp"
#include "builders/texture/blocks.hpp"
#include "builders/texture/zstd_frame.hpp"

#include <fstream>
#include <numeric>

namespace assetninja::texture {
namespace {

using formats::Ktx2Header;
using formats::Ktx2Level;

// The numbers and layouts of the Khronos Data Format Specification.
constexpr uint8_t alpha_channel = 15;
constexpr uint8_t linear_qualifier = 0x10;
constexpr uint8_t signed_qualifier = 0x40;
constexpr uint8_t float_qualifier = 0x80;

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
    case Encoding::bc6h:
        return {133, {0}};
    case Encoding::bc7:
        return {134, {0}};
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
                           .primaries = static_cast<uint8_t>(is_color(choice.usage) ? 1 : 0), // BT.709, or none
                           .transfer = static_cast<uint8_t>(choice.is_srgb() ? 2 : 1),
                           .flags = static_cast<uint8_t>(choice.is_premultiplied ? 1 : 0),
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
        if (format.has_floats()) {
            const bool is_signed = format.encoding == Encoding::rgba16f;
            sample.channel |= is_signed ? float_qualifier | signed_qualifier : float_qualifier;
            sample.lower = std::bit_cast<uint32_t>(is_signed ? -1.0F : 0.0F);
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

/// Returns all that comes before the levels, with their index left blank.
std::string describe_file(Sides sides, size_t levels, const Choice& choice, bool has_zstd) {
    const Format& format = choice.format;
    const std::string descriptor = describe_format(choice);
    // The writer has no version here, since a new one would then change every product.
    const std::string key_values =
        (format.has_one_channel() ? key_value("KTXswizzle", "rrr1") : "") + key_value("KTXwriter", "AssetNinja");
    const size_t index_end = sizeof(Ktx2Header) + levels * sizeof(Ktx2Level);
    Ktx2Header header{.vk_format = choice.is_srgb() ? format.vk_format_srgb : format.vk_format,
                      .type_size = format.has_16_bits() ? 2U : 1U,
                      .width = sides.width,
                      .height = sides.height,
                      .depth = choice.shape == Shape::volume ? sides.slices : 0,
                      .layers = choice.shape == Shape::array ? sides.slices : 0,
                      .faces = choice.shape == Shape::cube ? sides.slices : 1,
                      .levels = static_cast<uint32_t>(levels),
                      .supercompression = has_zstd ? Ktx2Header::zstd : 0,
                      .descriptor_offset = static_cast<uint32_t>(index_end),
                      .descriptor_size = static_cast<uint32_t>(descriptor.size()),
                      .key_values_offset = static_cast<uint32_t>(index_end + descriptor.size()),
                      .key_values_size = static_cast<uint32_t>(key_values.size())};
    std::ranges::copy(formats::ktx2_identifier, header.identifier.begin());
    std::string bytes;
    art::append(bytes, header);
    bytes.resize(index_end);
    return bytes + descriptor + key_values;
}

} // namespace

void write_ktx2(const std::filesystem::path& path, const std::vector<Image>& levels, const Choice& choice,
                const Options& options, Workers& workers) {
    const int zstd = options.zstd.value_or(choice.format.has_blocks() ? 0 : usual_zstd_level);
    std::ofstream file(path, std::ios::binary);
    const auto check = [&] {
        if (!file) {
            throw Error("cannot write '" + sdk::to_utf8(path) + "': " + std::generic_category().message(errno));
        }
    };
    uint64_t size = 0;
    const auto write = [&](std::string_view bytes) {
        file << bytes;
        check();
        size += bytes.size();
    };
    write(describe_file(sides_of(levels.front()), levels.size(), choice, zstd != 0));

    std::vector<Ktx2Level> index(levels.size());
    for (size_t i = levels.size(); i-- > 0;) { // The format has the smallest level first.
        write(std::string(art::round_up(size, zstd != 0 ? 1 : std::lcm(choice.format.block_size, 4U)) - size, '\0'));
        index[i] = {.offset = size, .uncompressed_size = encoded_size(levels[i], choice.format)};
        if (zstd != 0) {
            ZstdFrame frame(index[i].uncompressed_size, zstd, workers, write);
            encode(levels[i], choice, options.quality, workers, [&](std::string_view bytes) { frame.add(bytes); });
        } else {
            encode(levels[i], choice, options.quality, workers, write);
        }
        index[i].size = size - index[i].offset;
    }
    file.seekp(sizeof(Ktx2Header));
    write({reinterpret_cast<const char*>(index.data()), index.size() * sizeof(Ktx2Level)});
    file.close();
    check();
}

} // namespace assetninja::texture
