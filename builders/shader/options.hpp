#pragma once

#include "builders/shader/stage.hpp"

#include <assetninja/builder.hpp>

#include <map>

namespace assetninja::shader {

enum class Api { vulkan, opengl };
enum class Language { glsl, hlsl, slang };
enum class Optimization { none, size, performance };
enum class Compiler { builtin, glslc, dxc, slangc };

using Defines = std::map<std::string, std::string>;

/// How to compile a source once, and what to make of it.
struct Options {
    const Stage* stage = nullptr;
    Language language = Language::glsl;
    std::string entry_point = "main";
    Defines defines;
    std::optional<int> target; ///< It is the minor version of Vulkan.
    Optimization optimization = Optimization::performance;
    bool debug = false;
    Compiler compiler = Compiler::builtin;
    std::map<Compiler, std::string> programs; ///< These are the absolute paths of the compilers that have one.
    std::vector<std::string> arguments;

    // These only decide which products a job has.
    std::optional<Api> api;
    bool reflection = true;
    std::string output;

    bool is_hlsl() const { return language == Language::hlsl; }
};

/// Changes `options` as `settings` say. Those may also have `other_keys`, which are sorted, and left to the caller.
void apply_settings(const Value& settings, Options& options, const std::vector<std::string>& other_keys = {});

/// Sets or removes one define.
void apply_define(const std::string& name, const Value& value, Defines& defines);

/// Returns the least settings from which `apply_settings` gives all that a job needs of `options`.
Value settings_of(const Options& options);

/// Returns a line of `#define` for each.
std::string define_lines(const Defines& defines);

std::string_view name_of(Compiler compiler);

/// Returns the message for a stage that does not exist.
std::string unknown_stage(const std::string& name);

} // namespace assetninja::shader
