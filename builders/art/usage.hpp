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
        constexpr std::string_view separators = " _-.()[]";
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

namespace detail {

using Words = std::vector<std::string>;

inline bool ends_in(const Words& words, std::initializer_list<std::string_view> endings) {
    return !words.empty() && std::ranges::find(endings, words.back()) != endings.end();
}

/// Drops the last words that tell only of a size, a version or a convention. Returns whether one is a resolution.
inline bool drop_trimmings(Words& words) {
    bool has_resolution = false;
    while (ends_in(words, {"map",     "tex", "texture", "gl",  "ogl", "dx",   "open",  "opengl", "direct", "x",
                           "directx", "lod", "v",       "ver", "var", "copy", "final", "bit",    "png",    "jpg"}) ||
           (!words.empty() && words.back()[0] >= '0' && words.back()[0] <= '9')) {
        has_resolution |= words.back().ends_with('k');
        words.pop_back();
    }
    return has_resolution;
}

inline std::optional<formats::TextureUsage> usage_by_last_word(const Words& words) {
    using enum formats::TextureUsage;
    if (ends_in(words,
                {"normal", "normals", "normalmap", "normalgl", "normaldx", "norm", "nor", "nrm", "nml", "ddn", "n"})) {
        return normal;
    }
    if (ends_in(words, {"albedo", "basecolor", "color", "colour", "col", "diffuse", "diff", "emissive", "emission"})) {
        return color;
    }
    if (ends_in(words, {"roughness",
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
                        "thickness",
                        "opacity",
                        "cavity",
                        "maskmap"})) {
        return data;
    }
    return std::nullopt;
}

} // namespace detail

/// Goes by the last word that says anything, as in "crate_nor_gl_2k" and "normalMap". `is_grey` is of the image.
inline std::optional<formats::TextureUsage> usage_by_name(std::string_view name, bool is_grey = false) {
    using namespace detail;
    Words words = split_words(name);
    const bool says_map = std::ranges::find(words, "map") != words.end();
    const bool has_resolution = drop_trimmings(words);
    if (words.empty()) {
        return std::nullopt;
    }
    Words before(words.begin(), words.end() - 1);

    // In "Wood_COL_2K_METALNESS", the last word names the workflow of a whole set.
    if (ends_in(words, {"metalness", "specular"}) && drop_trimmings(before) && usage_by_last_word(before)) {
        return usage_by_last_word(before);
    }
    // "robot_arm", "door_metal" and "gas_mask" are pictures, unlike "rock_arm_2k", "Rock_ARM", "RoughMetal" and
    // "MaskMap".
    const bool has_small_letters = std::ranges::any_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    if ((ends_in(words, {"arm", "metal", "mask"}) && (has_resolution || ends_in(before, {"rough", "roughness"}))) ||
        (words.back() == "arm" && has_small_letters && name.find("ARM") != std::string_view::npos) ||
        (words.back() == "mask" && (says_map || is_grey || ends_in(before, {"opacity"})))) {
        return formats::TextureUsage::data;
    }
    return usage_by_last_word(words);
}

} // namespace assetninja::art
