// What an image is for, as far as a name tells: that of its file, or of the material property that holds it.
#pragma once

#include "builders/common/sources.hpp"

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
    if (ends_in(words, {"roughness", "roughnessmap", "rough", "rgh", "gloss", "glossiness", "smoothness"}) ||
        ends_in(words, {"metallic", "metalness", "metal", "metallicroughness", "orm", "rma", "mra"}) ||
        ends_in(words, {"occlusion", "ambientocclusion", "ao", "cavity", "thickness", "opacity", "mask", "maskmap"}) ||
        ends_in(words,
                {"height", "heightmap", "depth", "depthmap", "bump", "disp", "displacement", "flow", "flowmap"})) {
        return data;
    }
    return std::nullopt;
}

} // namespace detail

/// What a name says of an image's use.
struct NameClue {
    formats::TextureUsage usage;
    std::string word; ///< This is the word that says so.
    bool is_everyday; ///< The word may also name a picture, as in "door_metal" and "PlayNormal".
    bool is_directx;  ///< The name says that the green of a normal map points down.
};

/// Goes by the last word that says anything, as in "crate_nor_gl_2k" and "normalMap".
inline std::optional<NameClue> read_name(std::string_view name) {
    using namespace detail;
    const Words all = split_words(name);
    Words words = all;
    const bool has_resolution = drop_trimmings(words);
    if (words.empty()) {
        return std::nullopt;
    }
    const auto is_trimmed_by = [&](std::initializer_list<std::string_view> trimmings) {
        return std::find_first_of(all.begin() + std::ssize(words), all.end(), trimmings.begin(), trimmings.end()) !=
               all.end();
    };
    Words before(words.begin(), words.end() - 1);

    // In "Wood_COL_2K_METALNESS", the last word names the workflow of a whole set.
    if (Words set = before;
        ends_in(words, {"metalness", "specular"}) && drop_trimmings(set) && usage_by_last_word(set)) {
        words = set;
    }
    // "robot_arm" is a picture, unlike "rock_arm_2k" and "Rock_ARM".
    const bool has_small_letters = std::ranges::any_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    const bool is_technical = has_resolution ||
                              is_trimmed_by({"map", "gl", "ogl", "opengl", "dx", "direct", "directx"}) ||
                              ends_in(before, {"rough", "roughness", "opacity"});
    if (words.back() == "arm" && (has_resolution || ends_in(before, {"rough", "roughness"}) ||
                                  (has_small_letters && name.find("ARM") != std::string_view::npos))) {
        return NameClue{formats::TextureUsage::data, words.back(), false, false};
    }
    const auto usage = usage_by_last_word(words);
    if (!usage) {
        return std::nullopt;
    }
    return NameClue{
        *usage, words.back(),
        !is_technical &&
            ends_in(words, {"normal", "n", "bump", "depth", "flow", "gloss", "height", "mask", "metal", "rough"}),
        words.back() == "normaldx" || is_trimmed_by({"dx", "direct", "directx"}) || ends_in(before, {"directx"})};
}

/// This is for a name without texels to check it against, so the words that name pictures most often say nothing.
inline std::optional<formats::TextureUsage> usage_by_clue(const std::optional<NameClue>& clue) {
    if (!clue || (clue->is_everyday && detail::ends_in({clue->word}, {"depth", "flow", "mask", "metal"}))) {
        return std::nullopt;
    }
    return clue->usage;
}

inline std::optional<formats::TextureUsage> usage_by_name(std::string_view name) {
    return usage_by_clue(read_name(name));
}

} // namespace assetninja::art
