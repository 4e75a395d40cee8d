#pragma once

#include <assetninja/readers/texture.hpp>

#include <optional>

namespace assetninja::readers {

/// Knows Vulkan 1.0's formats, but for those with both depth and stencil, and ASTC's for floats.
std::optional<TexelBlock> texel_block_of(std::uint32_t vk_format);

} // namespace assetninja::readers
