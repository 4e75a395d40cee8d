#pragma once

#include "builders/texture/bc/encoders.hpp"
#include "builders/texture/decode/decode.hpp"
#include "builders/texture/shapes.hpp"

#include <assetninja/builder.hpp>
#include <assetninja/formats/texture.hpp>

namespace assetninja::texture {

using Usage = formats::TextureUsage;

constexpr bool is_color(Usage usage) {
    return usage == Usage::color || usage == Usage::opaque_color || usage == Usage::cutout;
}

/// Whether alpha tells how much of the colour is seen.
constexpr bool has_opacity(Usage usage) {
    return usage == Usage::color || usage == Usage::cutout;
}

/// The settings. Where one is absent, the image or its name decides.
struct Options {
    bool is_mobile = false;
    bool prefers_astc = false;
    std::vector<Usage> usages; ///< They are sorted. There are none unless a setting or a hint gives some.
    std::string format = "auto";
    int64_t max_size = largest_side;
    bool mips = true;
    Quality quality = Quality::fast;
    float alpha_cutoff = 0.5F;
    bool bleeds = true;
    bool uses_metadata = true;
    std::optional<bool> premultiplies;
    std::optional<bool> is_directx;
    Shape shape = Shape::flat;
    std::optional<Grid> grid;
    std::optional<int> zstd; ///< This is its level, or 0 for none.

    /// Whether `format` is one of all_formats(), and not a rule to choose by.
    bool names_format() const { return format != "auto" && !format.ends_with("compressed"); }
};

Options read_options(const sdk::Request& request);

} // namespace assetninja::texture
