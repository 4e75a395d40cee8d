#include "builders/texture/usage.hpp"

#include "builders/texture/format.hpp"
#include "builders/texture/normals.hpp"

namespace assetninja::texture {
namespace {

using Sample = std::vector<Texel<float>>;

bool is_constant(const Sample& sample, size_t channel) {
    const auto [lowest, highest] = std::ranges::minmax(sample, {}, [=](const auto& texel) { return texel[channel]; });
    return highest[channel] - lowest[channel] < 0.08F;
}

bool is_centred(const Sample& sample, size_t channel) {
    float sum = 0;
    for (const Texel<float>& texel : sample) {
        sum += texel[channel];
    }
    return std::abs(sum / static_cast<float>(sample.size()) - 0.5F) < 0.06F;
}

bool has_empty_space(const Sample& sample) {
    return std::ranges::count_if(sample, [](const auto& texel) { return texel[3] <= 0; }) * 10 > std::ssize(sample);
}

bool holds_one_quantity(const Image& image, const Sample& sample) {
    return is_nearly_grey(image) ||
           std::ranges::all_of(sample, [](const auto& texel) { return texel[1] == 0 && texel[2] == 0; });
}

/// These technical words also name the icons of sliders. The others may end the name of a packed map, which has colour.
bool may_name_an_icon(std::string_view word) {
    return word == "opacity" || word == "thickness" || word == "smoothness" || word == "cavity";
}

/// A map of one quantity is grey or uses just red. A flow map has its vectors in red and green. Neither has the empty
/// space of a sprite.
bool bears_out(const art::NameClue& clue, const Image& image) {
    if (clue.usage == Usage::normal) {
        const Directions directions = survey_directions(image, true);
        return clue.is_everyday ? directions.are_likely() : directions.are_plausible();
    }
    if (clue.usage != Usage::data) {
        return true;
    }
    const Sample sample = sample_texels(image);
    if (!clue.is_everyday) {
        return !may_name_an_icon(clue.word) || !has_empty_space(sample) || holds_one_quantity(image, sample);
    }
    if (has_empty_space(sample)) {
        return false;
    }
    return clue.word == "flow" ? is_constant(sample, 2) || (is_centred(sample, 0) && is_centred(sample, 1))
                               : holds_one_quantity(image, sample);
}

} // namespace

Use guess_use(const Image& image, const std::optional<art::NameClue>& clue, const Options& options,
              sdk::Request& request) {
    if (clue) {
        if (bears_out(*clue, image)) {
            return {clue->usage, true};
        }
        if (!clue->is_everyday) {
            request.warn((clue->usage == Usage::normal
                              ? "the name is that of a normal map, but the texels are not directions"
                              : "the name is that of a map of data, but the texels are those of a sprite") +
                         note("it is kept as a picture; if it is something else, set 'usage' to 'normal' or 'data'"));
            return {Usage::color, false};
        }
    }
    // Grey with more than 8 bits is nearly always heights.
    const bool has_8_bits = std::holds_alternative<Picture<uint8_t>>(image);
    const bool has_floats = std::holds_alternative<Picture<float>>(image);
    if (options.names_format() && format_named(options.format).vk_format_srgb == 0 && !has_floats &&
        options.format != "bc6h") {
        return {Usage::data, false};
    }
    if (!has_8_bits && is_grey(image) && is_opaque(image)) {
        return {Usage::data, false};
    }
    if (!has_floats && survey_directions(image, false).are_surely_normals()) {
        request.warn("nothing tells the use of this image, but its texels are those of a normal map" +
                     note("it is kept as one; set 'usage' to 'normal', or to 'color' if it is a picture"));
        return {Usage::normal, false};
    }
    return {Usage::color, has_floats};
}

} // namespace assetninja::texture
