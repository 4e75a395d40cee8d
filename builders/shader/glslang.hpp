// The built-in compiler.
#pragma once

#include "builders/shader/options.hpp"
#include "builders/shader/spirv.hpp"

namespace assetninja::shader {

struct GlslVersion {
    int number = 0;
    bool is_es = false;
};

/// The minor version of the last Vulkan that brought a new SPIR-V.
constexpr int highest_target = 3;

/// Compiles the request's source for a minor version of Vulkan. The result has `declared`, and no `code` yet.
Compiled compile_with_glslang(sdk::Request& request, const Options& options, int target);

/// Returns what is wrong with the request's GLSL source by the rules of the newest Vulkan.
Diagnostics check_for_vulkan(sdk::Request& request, const Options& options);

/// This is only a warning, since OpenGL links several shaders into one stage.
inline constexpr std::string_view no_main_for_opengl =
    "there is no entry point 'main', so the game must link this shader with one that has it";

/// Returns what is wrong with a text that has no includes. `version` counts unless the text has a `#version`.
Diagnostics check_for_opengl(const std::string& text, const Stage& stage, GlslVersion version);

std::string compiler_version();

} // namespace assetninja::shader
