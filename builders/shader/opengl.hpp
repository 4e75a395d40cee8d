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

/// Returns whether the text has a `#version` that is not the plain 440 or later of most Vulkan shaders.
bool has_opengl_version(Tokens tokens);

/// Returns the API by whose rules the GLSL source has fewer errors. One that suits both is for Vulkan alone if it has a
/// plain `#version` of 440 or later.
Apis detect_apis(sdk::Request& request, const Options& options);

/// Returns whether the source has more errors by OpenGL's rules than by Vulkan's.
bool is_only_for_vulkan(sdk::Request& request, const Options& options);

/// Returns whether the source is valid for OpenGL, but its conditions leave it no `main`.
bool hides_its_main(sdk::Request& request, const Options& options);

/// Returns the text for the driver, and adds to the request what glslang has to say about it. Without a stage it is not
/// checked. If the game `may_complete` it, a text without `#version` gets warnings in place of errors.
std::string build_for_opengl(sdk::Request& request, const Options& options, bool may_complete);

} // namespace assetninja::shader
