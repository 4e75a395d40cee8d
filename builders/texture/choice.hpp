// Decides what an image becomes.
#pragma once

#include "builders/texture/assembly.hpp"
#include "builders/texture/format.hpp"

namespace assetninja::texture {

struct Choice {
    Usage usage;
    Shape shape;
    Format format;
    bool may_be_bc1 = false; ///< BC1 is to replace the format if it turns out good enough.
    bool is_opaque = false;
    bool is_premultiplied = false;

    bool is_srgb() const { return is_color(usage) && format.vk_format_srgb != 0; }
};

/// Warns of what a format that the settings ask for will lose.
Choice choose(const Assembly& assembly, const Options& options, sdk::Request& request);

} // namespace assetninja::texture
