// Shaders for OpenGL, OpenGL ES and WebGL, whose drivers take text.
#pragma once

#include "builders/shader/options.hpp"
#include "builders/shader/tokens.hpp"

namespace assetninja::shader {

struct Apis {
    bool vulkan = false;
    bool opengl = false;
};

/// Returns false if a setting or the source's own text shows at a glance that it is for Vulkan. That spares most Vulkan
/// shaders the cost of `detect_apis`.
bool may_be_for_opengl(const Options& options, Tokens tokens);

/// Returns the API by whose rules the GLSL source has fewer errors. In a tie that is Vulkan, and OpenGL too if the
/// shader's version is one that is seldom written for Vulkan.
Apis detect_apis(sdk::Request& request, const Options& options);

/// Returns the text for the driver, and adds to the request what glslang has to say about it. Without a stage it is not
/// checked.
std::string build_for_opengl(sdk::Request& request, const Options& options);

} // namespace assetninja::shader
