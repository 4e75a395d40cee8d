#include "builders/texture/choice.hpp"

#include "builders/art/usage.hpp"
#include "builders/texture/normals.hpp"

#include <unordered_set>

namespace assetninja::texture {
namespace {

template <typename Channel>
bool is_opaque(const Picture<Channel>& picture) {
    return std::ranges::all_of(picture.texels, [](const auto& texel) { return texel[3] == full<Channel>; });
}

template <typename Channel>
bool is_opaque_grey(const Picture<Channel>& picture) {
    return std::ranges::all_of(picture.texels, [](const auto& texel) {
        return texel[0] == texel[1] && texel[0] == texel[2] && texel[3] == full<Channel>;
    });
}

/// Whether the picture has few colours, or some more in strips. Models point into such swatches and gradients with
/// single texels, so that a block's error would tint a whole face.
bool is_palette(const Picture<uint8_t>& picture) {
    constexpr size_t most_in_strips = 4096;
    std::unordered_set<uint32_t> colors;
    size_t changes = 0;
    const auto color_at = [&](size_t i) { return std::bit_cast<uint32_t>(picture.texels[i]); };
    const bool is_grey = is_opaque_grey(picture); // which never has more than 256 colours
    const size_t few = is_grey ? 16 : 256;
    const size_t most_changes = is_grey ? 0 : picture.texels.size() / 50;
    for (size_t i = 0; i < picture.texels.size(); ++i) {
        if (i < picture.width || (color_at(i) != color_at(i - 1) && color_at(i) != color_at(i - picture.width))) {
            ++changes;
            colors.insert(color_at(i));
            if (colors.size() > (changes < most_changes ? most_in_strips : few)) {
                return false;
            }
        }
    }
    return true;
}

/// Whether BC5, which has just x and y, would lose a part of this normal map.
template <typename Channel>
bool needs_more_than_bc5(const Picture<Channel>& picture) {
    return !is_opaque(picture) || survey_normal_map(picture).need_sign_of_z();
}

template <typename Channel>
bool suffers_from_blocks(const Picture<Channel>& picture, Usage usage, bool prefers_astc) {
    constexpr uint32_t tiny = 64;
    if (std::max(picture.width, picture.height) <= tiny) {
        return true;
    }
    if (usage == Usage::normal) {
        return !prefers_astc && needs_more_than_bc5(picture); // BC1 and BC3 are too coarse for directions
    }
    if constexpr (std::is_same_v<Channel, uint8_t>) {
        return is_palette(picture);
    } else {
        return usage == Usage::data && is_opaque_grey(picture); // heights, which would turn into terraces
    }
}

template <typename Channel>
std::string_view uncompressed_format(const Picture<Channel>& picture, bool is_known_as_color) {
    if (std::is_same_v<Channel, uint8_t> || is_known_as_color) {
        return "rgba8";
    }
    return is_opaque_grey(picture) ? "r16" : "rgba16";
}

template <typename Channel>
std::string_view compressed_format(const Picture<Channel>& picture, Usage usage, bool prefers_astc) {
    if (usage == Usage::normal && (prefers_astc || !needs_more_than_bc5(picture))) {
        return prefers_astc ? "astc4x4" : "bc5";
    }
    if (!is_opaque(picture)) {
        return prefers_astc ? "astc4x4" : "bc3";
    }
    if (prefers_astc) {
        return "astc6x6";
    }
    return usage == Usage::data && is_opaque_grey(picture) ? "bc4" : "bc1";
}

struct Guess {
    Usage usage;
    bool is_sure; ///< If not, the default format keeps the image exact.
};

template <typename Channel>
Guess guess_usage(const Picture<Channel>& picture, const Options& options, sdk::Request& request) {
    const bool is_grey = is_opaque_grey(picture);
    if (const auto named = art::usage_by_name(sdk::to_utf8(sdk::to_path(request.source).stem()), is_grey)) {
        if (named != Usage::normal || survey_normal_map(picture).are_plausible()) {
            return {*named, true};
        }
        request.warn("the name is that of a normal map, but the texels are not directions" +
                     note("it is kept as linear data; if it is a picture, set 'usage' to 'color'"));
        return {Usage::data, false};
    }
    // Grey with 16 bits is nearly always heights.
    if ((options.names_format() && format_named(options.format).vk_format_srgb == 0) ||
        (std::is_same_v<Channel, uint16_t> && is_grey)) {
        return {Usage::data, false};
    }
    if (!std::is_same_v<Channel, float> && survey_directions(picture, false).are_surely_normals()) {
        request.warn("nothing tells the use of this image, but its texels are those of a normal map" +
                     note("it is kept as one; set 'usage' to 'normal', or to 'color' if it is a picture"));
        return {Usage::normal, false};
    }
    return {Usage::color, false};
}

template <typename Channel>
void warn_of_losses(const Picture<Channel>& picture, const Choice& choice, sdk::Request& request) {
    if (!choice.format.has_alpha() && !is_opaque(picture)) {
        request.warn("the image has alpha, which " + std::string(choice.format.name) + " drops" + note("bc3 keeps it"));
    }
    if (choice.format.encoding == Encoding::bc5 && choice.usage == Usage::normal &&
        survey_normal_map(picture).need_sign_of_z()) {
        request.warn("the normals have a negative z, as in object space, and bc5 drops its sign" +
                     note("rgba8 keeps it"));
    }
}

template <typename Channel>
Choice choose_for(const Picture<Channel>& picture, std::optional<Usage> given, const Options& options,
                  sdk::Request& request) {
    const auto [usage, is_sure] = given ? Guess{*given, true} : guess_usage(picture, options, request);
    Choice choice{usage};
    if (options.names_format()) {
        choice.format = format_named(options.format);
    } else if (std::is_same_v<Channel, float>) {
        choice.format = format_named("rgba16f");
    } else if (options.format == "uncompressed" ||
               (options.format == "auto" && (!is_sure || suffers_from_blocks(picture, usage, options.prefers_astc)))) {
        choice.format = format_named(uncompressed_format(picture, is_sure && choice.is_color()));
    } else {
        choice.format = format_named(compressed_format(picture, usage, options.prefers_astc));
    }
    warn_of_losses(picture, choice, request);
    return choice;
}

} // namespace

Choice choose(const Image& image, std::optional<Usage> usage, const Options& options, sdk::Request& request) {
    return std::visit([&](const auto& picture) { return choose_for(picture, usage, options, request); }, image);
}

} // namespace assetninja::texture
