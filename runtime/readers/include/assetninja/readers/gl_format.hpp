// What OpenGL, OpenGL ES and WebGL call a texture's format. The numbers are OpenGL's own, so no header of it is needed.
#pragma once

#include <assetninja/readers/texture.hpp>

#include <optional>

namespace assetninja::readers {

/// These are the arguments of glTexImage2D, or of glCompressedTexImage2D, which takes only the first.
struct GlFormat {
    std::uint32_t internal_format = 0;
    std::uint32_t format = 0; ///< It is 0 for a compressed format, and so is `type`.
    std::uint32_t type = 0;

    /// With this in place of `internal_format`, a shader gets sRGB texels as they are stored and not in linear light.
    /// That suits a game that draws without GL_FRAMEBUFFER_SRGB.
    std::uint32_t internal_format_without_srgb = 0;

    /// These are the values for GL_TEXTURE_SWIZZLE_R, _G, _B and _A.
    std::array<std::int32_t, 4> swizzle{};

    bool is_compressed() const { return format == 0; }
};

/// Returns nothing if OpenGL has no such format. Every format that the texture builder makes has one. Rows have no
/// padding, so set GL_UNPACK_ALIGNMENT to 1.
std::optional<GlFormat> gl_format_of(const Texture& texture);

} // namespace assetninja::readers
