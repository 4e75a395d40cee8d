// What an image is for, as far as a name tells: that of its file, or of the material property that holds it.
#pragma once

#include "builders/art/sources.hpp"

#include <assetninja/formats/texture.hpp>

namespace assetninja::art {

/// In lower case. "crate_BaseColor2" has "crate", "base", "color" and "2".
inline std::vector<std::string> split_words(std::string_view name) {
    const auto is_in = [](char c, char first, char last) { return c >= first && c <= last; };
    std::vector<std::string> words;
    char previous = ' ';
    for (const char c : name) {
        constexpr std::string_view separators = " _-.";
        if (separators.find(c) == std::string_view::npos) {
            if (separators.find(previous) != std::string_view::npos ||
                (is_in(c, 'A', 'Z') && is_in(previous, 'a', 'z')) ||
                (is_in(c, '0', '9') && !is_in(previous, '0', '9'))) {
                words.emplace_back();
            }
            words.back() += lower_case({c});
        }
        previous = c;
    }
    return words;
}

/// Goes by the last word that says anything, as in "crate_nor_gl_2k" and "normalMap".
inline std::optional<formats::TextureUsage> usage_by_name(std::string_view name) {
    std::vector<std::string> words = split_words(name);
    const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
        return !words.empty() && std::ranges::find(endings, words.back()) != endings.end();
    };
    bool has_resolution = false;
    while (ends_in({"map", "tex", "texture", "gl", "dx", "open", "opengl", "direct", "x", "directx"}) ||
           (!words.empty() && words.back()[0] >= '0' && words.back()[0] <= '9')) {
        has_resolution |= words.back().ends_with('k');
        words.pop_back();
    }

    using enum formats::TextureUsage;
    if (ends_in({"normal", "normals", "normalmap", "normalgl", "normaldx", "norm", "nor", "nrm", "nml", "ddn", "n"})) {
        return normal;
    }
    if (ends_in({"albedo", "basecolor", "color", "colour", "col", "diffuse", "diff", "emissive", "emission"})) {
        return color;
    }
    // "robot_arm" and "door_metal" are pictures, unlike "rock_arm_2k" and "RoughMetal".
    if (ends_in({"arm", "metal"})) {
        words.pop_back();
        return has_resolution || ends_in({"rough", "roughness"}) ? std::optional(data) : std::nullopt;
    }
    if (ends_in({"roughness",
                 "roughnessmap",
                 "rough",
                 "rgh",
                 "metallic",
                 "metalness",
                 "metallicroughness",
                 "gloss",
                 "glossiness",
                 "smoothness",
                 "occlusion",
                 "ambientocclusion",
                 "ao",
                 "orm",
                 "rma",
                 "mra",
                 "height",
                 "heightmap",
                 "bump",
                 "disp",
                 "displacement",
                 "thickness"})) {
        return data;
    }
    return std::nullopt;
}

} // namespace assetninja::art
