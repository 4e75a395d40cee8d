#pragma once

#include "builders/atlas/sprites.hpp"

namespace assetninja::atlas {

struct Spacing {
    uint32_t page_size;
    uint32_t padding;
    uint32_t extrusion;
    uint32_t block_side; ///< No two sprites share a block of this size, in which compression would mix their colours.
};

/// Gives each measured sprite its page and its place, and returns the pages' sizes. The result depends only on the
/// sprites' sizes and their order.
std::vector<formats::Atlas::Page> pack(std::vector<Sprite>& sprites, const Spacing& spacing);

} // namespace assetninja::atlas
