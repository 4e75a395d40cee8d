#include "builders/texture/choice.hpp"

#include "builders/texture/normals.hpp"
#include "builders/texture/palettes.hpp"

namespace assetninja::texture {
namespace {

/// What the rules ask about an image.
struct Facts {
    uint32_t width; ///< The sides are those of the first level.
    uint32_t height;
    bool is_tiny;
    bool has_8_bits;
    bool has_floats;
    bool is_opaque;
    bool is_opaque_grey;
    bool needs_sign_of_z;
    bool is_negative; ///< Some floats are further below 0 than a lossy file's noise takes them.

    bool has_whole_blocks(const Format& format) const {
        return width % format.block_side == 0 && height % format.block_side == 0;
    }
};

Facts find_facts(const Assembly& assembly, const Options& options) {
    const Image& image = assembly.image;
    uint32_t width = sides_of(image).width;
    uint32_t height = sides_of(image).height;
    const bool is_tiny = std::max(width, height) <= 64 || std::min(width, height) <= 8;
    while (std::max(width, height) > options.max_size) {
        width = std::max(width / 2, 1U);
        height = std::max(height / 2, 1U);
    }
    const auto* floats = std::get_if<Picture<float>>(&image);
    const auto is_positive = [](const Texel<float>& texel) {
        return !(std::min({texel[0], texel[1], texel[2]}) < -0.01F * std::max({texel[0], texel[1], texel[2], 1.0F}));
    };
    const bool opaque = is_opaque(image);
    return {.width = width,
            .height = height,
            .is_tiny = is_tiny,
            .has_8_bits = std::holds_alternative<Picture<uint8_t>>(image),
            .has_floats = floats != nullptr,
            .is_opaque = opaque,
            .is_opaque_grey = opaque && is_grey(image),
            .needs_sign_of_z = assembly.use.usage == Usage::normal && survey_directions(image, true).need_sign_of_z(),
            .is_negative = floats != nullptr && !all_texels(*floats, is_positive)};
}

bool suffers_from_blocks(const Assembly& assembly, const Facts& facts, bool prefers_astc) {
    const Use& use = assembly.use;
    if (!use.is_known || use.is_look_up_table || facts.is_tiny || assembly.shape == Shape::volume) {
        return true;
    }
    if (facts.has_floats) {
        return !is_color(use.usage);
    }
    if (use.usage == Usage::normal) {
        return !prefers_astc && (!facts.is_opaque || facts.needs_sign_of_z);
    }
    // Heights would turn into terraces.
    return facts.has_8_bits ? is_palette(assembly.image, is_color(use.usage))
                            : use.usage == Usage::data && facts.is_opaque_grey;
}

std::string_view uncompressed_format(const Facts& facts, Use use) {
    if (facts.has_floats) {
        return "rgba16f";
    }
    if (facts.has_8_bits || (use.is_known && is_color(use.usage) && !use.is_look_up_table)) {
        return "rgba8";
    }
    return facts.is_opaque_grey ? "r16" : "rgba16";
}

std::string_view compressed_format(const Facts& facts, Usage usage, const Options& options) {
    if (facts.has_floats) {
        return options.prefers_astc || !facts.is_opaque || facts.is_negative ? "rgba16f" : "bc6h";
    }
    if (options.prefers_astc) {
        const bool takes_6x6 =
            options.is_mobile || options.format == "compressed" || facts.has_whole_blocks(format_named("astc6x6"));
        return usage != Usage::normal && facts.is_opaque && takes_6x6 ? "astc6x6" : "astc4x4";
    }
    if (usage == Usage::normal && facts.is_opaque && !facts.needs_sign_of_z) {
        return "bc5";
    }
    return usage == Usage::data && facts.is_opaque_grey ? "bc4" : "bc7";
}

/// Direct3D and WebGPU refuse a first level that is not whole blocks. Phones have neither, and take ASTC of any size.
bool would_be_refused(const Format& format, const Facts& facts, const Options& options) {
    return !facts.has_whole_blocks(format) && (format.encoding != Encoding::astc || !options.is_mobile);
}

void warn_of_losses(const Format& format, const Facts& facts, const Options& options, sdk::Request& request) {
    const std::string name(format.name);
    if (!format.has_alpha() && !facts.is_opaque) {
        request.warn("the image has alpha, which " + name + " drops" +
                     note(facts.has_floats ? "rgba16f keeps it" : "bc7 keeps it"));
    }
    if (format.encoding == Encoding::bc5 && facts.needs_sign_of_z) {
        request.warn("the normals have a negative z, as in object space, and bc5 drops its sign" +
                     note("rgba8 keeps it"));
    }
    if (format.encoding == Encoding::bc6h && facts.is_negative) {
        request.warn("the image has negative values, which bc6h makes 0" + note("rgba16f keeps them"));
    }
    if (format.encoding != Encoding::astc && would_be_refused(format, facts, options)) {
        request.warn("Direct3D and WebGPU refuse " + name + " at " + std::to_string(facts.width) + "x" +
                     std::to_string(facts.height) + note("make the sides multiples of 4, or set 'format' to 'auto'"));
    }
}

} // namespace

Choice choose(const Assembly& assembly, const Options& options, sdk::Request& request) {
    const Facts facts = find_facts(assembly, options);
    const Usage usage = assembly.use.usage;
    Format format = format_named(options.names_format() ? options.format : compressed_format(facts, usage, options));
    if (options.format == "uncompressed" ||
        (options.format == "auto" &&
         (would_be_refused(format, facts, options) || suffers_from_blocks(assembly, facts, options.prefers_astc)))) {
        format = format_named(uncompressed_format(facts, assembly.use));
    }
    warn_of_losses(format, facts, options, request);
    return {.usage = usage,
            .shape = assembly.shape,
            .format = format,
            .may_be_bc1 = !options.names_format() && format.encoding == Encoding::bc7 && facts.is_opaque &&
                          usage != Usage::normal,
            .is_opaque = facts.is_opaque,
            .is_premultiplied = (assembly.is_premultiplied && !facts.is_opaque) ||
                                (has_opacity(usage) && options.premultiplies.value_or(false))};
}

} // namespace assetninja::texture
