#pragma once

#include "builders/shader/stage.hpp"

#include <assetninja/builder.hpp>

#include <map>

namespace assetninja::shader {

/// The key of the plain shader's job. A variant's job has the variant's name.
inline constexpr const char* plain_key = "main";

enum class Optimization { none, size, performance };

/// How to compile a source once.
struct Options {
    const Stage* stage = nullptr;
    bool hlsl = false;
    std::string entry_point = "main";
    std::map<std::string, std::string> defines;
    std::optional<int> chosen_target;
    Optimization optimization = Optimization::performance;
    bool debug = false;

    /// The minor version of Vulkan.
    int target() const { return chosen_target.value_or(stage->default_target); }
};

/// All that the source's name, its text and its settings ask for, by variant. The plain shader's name is empty.
/// A .glsl or .hlsl file that none of them gives a stage is an include file, and has no variant at all.
std::map<std::string, Options> read_variants(sdk::Request& request);

} // namespace assetninja::shader
