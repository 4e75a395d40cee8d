#include "builders/texture/texels.hpp"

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

size_t clamp_values(Picture<float>& picture, float limit) {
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
