// Decides what an image becomes.
#pragma once

#include "builders/texture/format.hpp"
#include "builders/texture/options.hpp"

namespace assetninja::texture {

struct Choice {
    Usage usage;
    Format format;

    bool is_color() const { return usage == Usage::color || usage == Usage::opaque_color || usage == Usage::cutout; }
    bool is_srgb() const { return is_color() && format.vk_format_srgb != 0; }
};

/// Without a `usage`, the source's name may give one.
Choice choose(const Image& image, std::optional<Usage> usage, const Options& options, sdk::Request& request);

} // namespace assetninja::texture
