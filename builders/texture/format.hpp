#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace assetninja::texture {

enum class Encoding { rgba8, r16, rgba16, rgba16f, bc1, bc3, bc4, bc5, bc6h, bc7, astc };

struct Format {
    std::string_view name;
    Encoding encoding;
    uint32_t block_side; ///< In texels.
    uint32_t block_size; ///< In bytes.
    uint32_t vk_format;
    uint32_t vk_format_srgb; ///< 0 if there is none.

    bool has_one_channel() const { return encoding == Encoding::r16 || encoding == Encoding::bc4; }
    bool has_alpha() const {
        return !has_one_channel() && encoding != Encoding::bc1 && encoding != Encoding::bc5 &&
               encoding != Encoding::bc6h;
    }
    bool has_blocks() const { return block_side > 1; }
    bool has_floats() const { return encoding == Encoding::rgba16f || encoding == Encoding::bc6h; }
    bool has_16_bits() const { return !has_blocks() && encoding != Encoding::rgba8; }

    /// How many blocks cover a side of this many texels.
    size_t blocks_along(size_t side) const { return (side + block_side - 1) / block_side; }
};

std::span<const Format> all_formats();

/// `name` must be one of theirs.
const Format& format_named(std::string_view name);

} // namespace assetninja::texture
