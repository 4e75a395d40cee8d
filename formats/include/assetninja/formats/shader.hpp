// The shader builder's products: SPIR-V code and its reflection in JSON for Vulkan, and GLSL text for OpenGL.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace assetninja::formats {

/// The reflection's "version".
inline constexpr int shader_reflection_version = 1;

struct ShaderProduct {
    std::string_view type;
    std::string_view name;
    uint32_t sub_id; ///< Of the plain shader. A variant has the SubId of its label.

    /// Such as "code" for the plain shader, and "fog/code" for a variant.
    std::string label(std::string_view variant) const {
        return std::string(variant).append(variant.empty() ? "" : "/").append(name);
    }
};

inline constexpr ShaderProduct shader_code{"shader", "code", 0};
inline constexpr ShaderProduct shader_reflection{"shader_reflection", "reflection", 1};
inline constexpr ShaderProduct shader_text{"shader_text", "text", 2};

} // namespace assetninja::formats
