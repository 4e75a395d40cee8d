#include "builders/texture/texels.hpp"

#include <bit>

namespace assetninja::texture {
namespace {

double decode_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

template <typename Table>
Table fill_with_linear(Table table) {
    for (size_t i = 0; i < table.size(); ++i) {
        table[i] = static_cast<float>(decode_srgb(static_cast<double>(i) / static_cast<double>(table.size() - 1)));
    }
    return table;
}

std::vector<uint8_t> make_srgb8_table() {
    std::vector<uint8_t> table;
    for (int code = 0; code < 255; ++code) {
        table.resize(static_cast<size_t>(std::ceil(decode_srgb((code + 0.5) / 255) * 65535)), code);
    }
    table.resize(65536, 255);
    return table;
}

} // namespace

const std::array<float, 256> linear_of_srgb8 = fill_with_linear(std::array<float, 256>());
const std::vector<uint8_t> srgb8_of_linear = make_srgb8_table();

const std::vector<float>& linear_of_srgb16() {
    static const std::vector<float> table = fill_with_linear(std::vector<float>(65536));
    return table;
}

std::vector<Texel<float>> sample_texels(const Image& image) {
    std::vector<Texel<float>> sample;
    std::visit(
        [&](const auto& picture) {
            const size_t step = picture.texels.size() / 4096 | 1;
            for (size_t i = 0; i < picture.texels.size(); i += step) {
                sample.push_back(to_linear(picture.texels[i], false));
            }
        },
        image);
    return sample;
}

bool is_opaque(const Image& image) {
    return std::visit(
        []<typename Channel>(const Picture<Channel>& picture) {
            return all_texels(picture, [](const Texel<Channel>& texel) {
                if constexpr (sizeof(Channel) == 1) {
                    return std::bit_cast<uint32_t>(texel) >= 0xFF000000U;
                } else {
                    return texel[3] == full<Channel>;
                }
            });
        },
        image);
}

bool is_grey(const Image& image) {
    return std::visit(
        [](const auto& picture) {
            return all_texels(picture, [](const auto& texel) { return texel[0] == texel[1] && texel[0] == texel[2]; });
        },
        image);
}

bool is_nearly_grey(const Image& image) {
    const std::vector<Texel<float>> sample = sample_texels(image);
    const auto has_hue = [](const Texel<float>& texel) {
        const auto [lowest, highest] = std::minmax({texel[0], texel[1], texel[2]});
        return texel[3] > 0 && highest - lowest > 4.5F / 255;
    };
    return std::ranges::count_if(sample, has_hue) * 200 <= std::ssize(sample);
}

size_t clamp_values(Picture<float>& picture, float limit) {
    const auto is_inside = [=](const Texel<float>& texel) {
        return std::abs(texel[0]) + std::abs(texel[1]) + std::abs(texel[2]) + std::abs(texel[3]) <= limit;
    };
    if (all_texels(picture, is_inside)) {
        return 0;
    }
    size_t changed = 0;
    for (Texel<float>& texel : picture.texels) {
        for (float& value : texel) {
            if (!(std::abs(value) <= limit)) {
                value = std::isnan(value) ? 0 : std::copysign(limit, value);
                ++changed;
            }
        }
    }
    return changed;
}

} // namespace assetninja::texture
