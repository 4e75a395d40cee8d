// Reads and checks the structure of a KTX 2.0 file. The texture builder and the readers both use this, so that the one
// ships nothing which the others refuse.
#pragma once

#include <assetninja/formats/texel_block.hpp>
#include <assetninja/formats/texture.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <vector>

namespace assetninja::formats {

class Ktx2File {
public:
    /// Fills the members from a whole file that starts with `ktx2_identifier`. Returns what is wrong with it, if
    /// anything is.
    std::string read(std::string_view bytes) {
        if (!load(bytes, 0, header)) {
            return cut_short;
        }
        for (const auto step :
             {&Ktx2File::check_shape, &Ktx2File::read_format, &Ktx2File::read_swizzle, &Ktx2File::read_levels}) {
            if (std::string fault = (this->*step)(bytes); !fault.empty()) {
                return fault;
            }
        }
        return {};
    }

    /// Writes `header` and `levels` over the start of a file.
    void write_header_and_index(void* file) const {
        std::memcpy(file, &header, sizeof(header));
        std::memcpy(static_cast<char*>(file) + sizeof(header), levels.data(), levels.size() * sizeof(Ktx2Level));
    }

    Ktx2Header header;
    std::vector<Ktx2Level> levels; ///< There is at least one, and each lies inside the file.
    std::size_t preamble_size = 0; ///< These bytes hold the header, the index, the descriptor and the keys.
    TexelBlock block;              ///< Its size is 0 if nothing tells it, as with Basis Universal.
    bool is_premultiplied = false;
    std::array<char, 4> swizzle{'r', 'g', 'b', 'a'};

private:
    static constexpr const char* cut_short = "the file is cut short";

    static bool holds(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
        return offset <= bytes.size() && size <= bytes.size() - offset;
    }

    template <class T>
    static bool load(std::string_view bytes, std::uint64_t offset, T& value) {
        return holds(bytes, offset, sizeof(T)) &&
               bytes.copy(reinterpret_cast<char*>(&value), sizeof(T), static_cast<std::size_t>(offset)) != 0;
    }

    std::string check_shape(std::string_view /*bytes*/) {
        const bool is_cube = header.faces == 6 && header.width == header.height && header.depth == 0;
        if (header.width == 0 || (header.height == 0 && header.depth != 0) || (header.faces != 1 && !is_cube)) {
            return "no texture has these sides and faces";
        }
        if (header.levels > static_cast<std::uint32_t>(std::bit_width(header.width | header.height | header.depth))) {
            return "it has more levels than its sides allow";
        }
        return {};
    }

    std::string read_format(std::string_view bytes) {
        if (header.supercompression > Ktx2Header::zlib) {
            return "the supercompression scheme " + std::to_string(header.supercompression) + " is unknown";
        }
        if (!holds(bytes, header.descriptor_offset, header.descriptor_size)) {
            return cut_short;
        }
        // From its byte 15 on, the descriptor has the flags, a block's four sides less one, and a block's size.
        std::array<std::uint8_t, 6> fields{};
        load(bytes.substr(header.descriptor_offset, header.descriptor_size), 15, fields);
        is_premultiplied = (fields[0] & 1) != 0;
        if (const auto known = texel_block_of(header.vk_format)) {
            block = *known;
        } else if (is_described_by_file(header.vk_format)) {
            block = {fields[1] + 1U, fields[2] + 1U, fields[5], fields[3] + 1U};
        } else if (header.vk_format != 0) {
            return "the VkFormat " + std::to_string(header.vk_format) + " is unknown";
        }
        return {};
    }

    std::string read_swizzle(std::string_view bytes) {
        constexpr std::string_view key("KTXswizzle\0", 11);
        if (!holds(bytes, header.key_values_offset, header.key_values_size)) {
            return cut_short;
        }
        const std::string_view entries = bytes.substr(header.key_values_offset, header.key_values_size);
        std::uint32_t size = 0;
        for (std::uint64_t offset = 0; load(entries, offset, size); offset += 4 + (std::uint64_t{size} + 3) / 4 * 4) {
            if (!holds(entries, offset + 4, size)) {
                return "an entry reaches past the keys and values";
            }
            if (std::string_view text = entries.substr(static_cast<std::size_t>(offset + 4), size);
                text.starts_with(key)) {
                text = text.substr(key.size(), 4);
                if (text.size() != 4 || text.find_first_not_of("01rgba") != std::string_view::npos) {
                    return "KTXswizzle is not four of r, g, b, a, 0 and 1";
                }
                std::ranges::copy(text, swizzle.begin());
            }
        }
        return {};
    }

    /// It divides, since the product of damaged sides could wrap around to the right size.
    bool has_right_size(std::uint32_t level, std::uint64_t size) const {
        const auto blocks = [&](std::uint32_t side, std::uint32_t block_side, std::uint32_t least) {
            return std::max((std::max(side >> level, 1U) - 1) / block_side + 1, least);
        };
        const std::uint32_t least = least_blocks_along(header.vk_format);
        for (const std::uint32_t factor :
             {blocks(header.width, block.width, least), blocks(header.height, block.height, least),
              blocks(header.depth, block.depth, 1), std::max(header.layers, 1U), header.faces, block.size}) {
            size = size % factor == 0 ? size / factor : 0;
        }
        return size == 1;
    }

    std::string read_levels(std::string_view bytes) {
        // With this limit, a damaged header cannot make a game allocate much more than the file could ever fill.
        constexpr std::uint64_t best_ratio = 32768; // zstd needs 4 bytes for a block of 128 KiB.
        levels.resize(std::max(header.levels, 1U));
        for (std::uint32_t i = 0; i < levels.size(); ++i) {
            Ktx2Level& level = levels[i];
            if (!load(bytes, sizeof(header) + i * sizeof(Ktx2Level), level) ||
                !holds(bytes, level.offset, level.size)) {
                return cut_short;
            }
            if ((header.supercompression == 0 ? level.size != level.uncompressed_size
                                              : level.uncompressed_size / best_ratio > level.size) ||
                (block.size != 0 && !has_right_size(i, level.uncompressed_size))) {
                return "level " + std::to_string(i) + " has the wrong size for its format and sides";
            }
        }
        preamble_size = std::max({sizeof(header) + levels.size() * sizeof(Ktx2Level),
                                  std::size_t{header.descriptor_offset} + header.descriptor_size,
                                  std::size_t{header.key_values_offset} + header.key_values_size});
        return {};
    }
};

} // namespace assetninja::formats
