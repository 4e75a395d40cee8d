#include "builders/texture/normals.hpp"

namespace assetninja::texture {
namespace {

/// Works z out of x and y if the map has only those.
std::array<float, 3> direction_of(const Texel<float>& values, bool has_two_channels) {
    const float x = 2 * values[0] - 1;
    const float y = 2 * values[1] - 1;
    return {x, y, has_two_channels ? std::sqrt(std::max(1 - x * x - y * y, 0.0F)) : 2 * values[2] - 1};
}

} // namespace

std::optional<float> filler_of_blue(const Image& image) {
    return std::visit(
        []<typename Channel>(const Picture<Channel>& picture) -> std::optional<float> {
            if (all_texels(picture,
                           [](const auto& texel) { return texel[2] <= full<Channel> / 25; })) { // JPEG adds noise.
                return 0.0F;
            }
            if (all_texels(picture, [](const auto& texel) { return texel[2] == full<Channel>; })) {
                return 1.0F;
            }
            return std::nullopt;
        },
        image);
}

bool Directions::are_likely() const {
    const bool are_precise = !has_two_channels && precise * 10 >= used * 9;
    if (need_sign_of_z()) {
        return precise * 2 >= used && lean < 0.7F;
    }
    return unit > 0 && unit * 2 >= used && lean < (are_precise ? 0.7F : 0.2F);
}

bool Directions::are_surely_normals() const {
    return share_used >= 0.25F && !need_sign_of_z() && unit * 10 >= used * 9 && lean < 0.1F;
}

Directions survey_directions(const Image& image, bool is_said_to_be_normals) {
    Directions found{.has_two_channels = is_said_to_be_normals && filler_of_blue(image)};
    const std::vector<Texel<float>> sample = sample_texels(image);
    const bool has_visible = std::ranges::any_of(sample, [](const auto& texel) { return texel[3] > 0; });
    std::array<float, 2> sum{};
    for (const Texel<float>& texel : sample) {
        if (std::max({texel[0], texel[1], texel[2]}) < 0.05F || (has_visible && texel[3] <= 0)) {
            continue;
        }
        const auto [x, y, z] = direction_of(texel, found.has_two_channels);
        const float miss = std::abs(std::sqrt(x * x + y * y + z * z) - 1);
        ++found.used;
        found.precise += miss < 0.02F ? 1 : 0;
        if (miss < 0.2F) {
            ++found.unit;
            found.backward += z < -0.1F ? 1 : 0;
            sum = {sum[0] + x, sum[1] + y};
        }
    }
    found.lean = std::sqrt(sum[0] * sum[0] + sum[1] * sum[1]) / static_cast<float>(std::max(found.unit, 1));
    found.share_used = static_cast<float>(found.used) / static_cast<float>(sample.size());
    return found;
}

Image with_z(Image image, Workers& workers) {
    std::visit(
        [&]<typename Channel>(Picture<Channel>& picture) {
            change_texels(picture, workers, [](Texel<Channel>& texel) {
                texel[2] = to_channel<Channel>(direction_of(to_linear(texel, false), true)[2] / 2 + 0.5F);
            });
        },
        image);
    return image;
}

void renormalise(Image& image, std::optional<float> filler, Workers& workers) {
    std::visit(
        [&]<typename Channel>(Picture<Channel>& picture) {
            change_texels(picture, workers, [=](Texel<Channel>& texel) {
                const auto [x, y, z] = direction_of(to_linear(texel, false), false);
                const float length = std::sqrt(x * x + y * y + z * z);
                const bool has_direction = length > 0.01F;
                const float scale = has_direction ? 0.5F / length : 0;
                texel = {to_channel<Channel>(x * scale + 0.5F), to_channel<Channel>(y * scale + 0.5F),
                         to_channel<Channel>(filler.value_or(has_direction ? z * scale + 0.5F : 1)), texel[3]};
            });
        },
        image);
}

} // namespace assetninja::texture
