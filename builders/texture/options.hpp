#pragma once

#include "builders/texture/decode.hpp"

#include <assetninja/builder.hpp>
#include <assetninja/formats/texture.hpp>

namespace assetninja::texture {

using Usage = formats::TextureUsage;

enum class Quality { fastest, fast, medium, thorough };

struct Options {
    std::vector<Usage> usages; ///< Sorted. Empty if neither a setting nor a hint gives any.
    std::string format = "auto";
    bool prefers_astc = false;
    int64_t max_size = largest_side;
    bool mips = true;
    Quality quality = Quality::fast;
    float alpha_cutoff = 0.5F;
    int zstd = 0; ///< Its level, or 0 for none.

    /// Whether `format` is one of all_formats(), and not a rule to choose by.
    bool names_format() const { return format != "auto" && !format.ends_with("compressed"); }
};

Options read_options(const sdk::Request& request);

} // namespace assetninja::texture
