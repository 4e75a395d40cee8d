#include "builders/texture/choice.hpp"

#include "builders/art/usage.hpp"
#include "builders/texture/texels.hpp"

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

template <typename Channel>
bool has_unit_vectors(const Picture<Channel>& picture) {
    const size_t step = picture.texels.size() / 4096 | 1;
    int balance = 0;
    for (size_t i = 0; i < picture.texels.size(); i += step) {
        const Texel<float> texel = to_linear(picture.texels[i], false);
        balance += std::abs(std::hypot(2 * texel[0] - 1, 2 * texel[1] - 1, 2 * texel[2] - 1) - 1) < 0.2F ? 3 : -1;
    }
    return balance >= 0; // a quarter is enough, since the rest of an atlas may be black
}

template <typename Channel>
bool suffers_from_blocks(const Picture<Channel>& picture, Usage usage) {
    constexpr uint32_t tiny = 64;
    if (std::max(picture.width, picture.height) <= tiny) {
        return true;
    }
    if constexpr (std::is_same_v<Channel, uint8_t>) {
        return usage != Usage::normal && is_palette(picture);
    } else {
        return usage == Usage::data && is_opaque_grey(picture); // heights, which would turn into terraces
    }
}

template <typename Channel>
std::string_view uncompressed_format(const Picture<Channel>& picture, const Choice& choice) {
    if (std::is_same_v<Channel, uint8_t> || choice.is_color()) {
        return "rgba8";
    }
    return is_opaque_grey(picture) ? "r16" : "rgba16";
}

template <typename Channel>
std::string_view compressed_format(const Picture<Channel>& picture, Usage usage, bool prefers_astc) {
    if (usage == Usage::normal) {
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

template <typename Channel>
Choice choose_for(const Picture<Channel>& picture, std::optional<Usage> usage, const Options& options,
                  sdk::Request& request) {
    if (!usage) {
        usage = art::usage_by_name(sdk::to_utf8(sdk::to_path(request.source).stem()));
        if (usage == Usage::normal && !has_unit_vectors(picture)) {
            request.warn("the name is that of a normal map, but the texels are not directions" +
                         note("it is kept as linear data; if it is a picture, set 'usage' to 'color'"));
            Options exact = options;
            exact.format = options.format == "auto" ? "uncompressed" : options.format;
            return choose_for(picture, Usage::data, exact, request);
        }
    }
    // No sRGB format has 16 bits, so only data can keep them.
    Choice choice{usage.value_or(std::is_same_v<Channel, uint16_t> ? Usage::data : Usage::color)};
    if (options.names_format()) {
        choice.format = format_named(options.format);
        choice.usage = usage.value_or(choice.format.vk_format_srgb != 0 ? choice.usage : Usage::data);
    } else if (std::is_same_v<Channel, float>) {
        choice.format = format_named("rgba16f");
    } else if (options.format == "uncompressed" ||
               (options.format == "auto" && (!usage || suffers_from_blocks(picture, *usage)))) {
        choice.format = format_named(uncompressed_format(picture, choice));
    } else {
        choice.format = format_named(compressed_format(picture, choice.usage, options.prefers_astc));
    }
    if (choice.format.encoding == Encoding::bc1 && !is_opaque(picture)) {
        request.warn("the image has alpha, which bc1 drops" + note("bc3 keeps it"));
    }
    return choice;
}

} // namespace

Choice choose(const Image& image, std::optional<Usage> usage, const Options& options, sdk::Request& request) {
    return std::visit([&](const auto& picture) { return choose_for(picture, usage, options, request); }, image);
}

} // namespace assetninja::texture
