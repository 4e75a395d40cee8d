#include "builders/model/quantize.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cfloat>

namespace assetninja::model {
namespace {

constexpr float grid_steps = 65535;

Stream to_unorm16(const std::vector<float>& values, size_t width, bool is_normalized) {
    std::vector<uint16_t> numbers(values.size());
    std::ranges::transform(values, numbers.begin(), [](float value) { return meshopt_quantizeUnorm(value, 16); });
    return Stream::of(numbers, Component::uint16, width, is_normalized);
}

Stream to_snorm8(const std::vector<float>& values, size_t width) {
    std::vector<int8_t> numbers(values.size());
    std::ranges::transform(values, numbers.begin(), [](float value) { return meshopt_quantizeSnorm(value, 8); });
    return Stream::of(numbers, Component::int8, width, true);
}

bool is_direction(const std::string& name) {
    return name == "NORMAL" || name == "TANGENT";
}

} // namespace

std::optional<Grid> fit_grid(const std::vector<Primitive>& primitives) {
    std::array least{FLT_MAX, FLT_MAX, FLT_MAX};
    std::array most{-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (const Primitive& primitive : primitives) {
        if (!primitive.targets.empty() || primitive.attributes.contains("JOINTS_0")) {
            return std::nullopt;
        }
        const std::vector<float> values = primitive.attributes.at("POSITION").values();
        for (size_t i = 0; i < values.size(); ++i) {
            least[i % 3] = std::min(least[i % 3], values[i]);
            most[i % 3] = std::max(most[i % 3], values[i]);
        }
    }
    // The same along each axis, or the normals would need a correction.
    const float extent = std::max({most[0] - least[0], most[1] - least[1], most[2] - least[2]});
    return Grid{least, extent > 0 ? extent / grid_steps : 1};
}

void quantize(Primitive& primitive, const std::optional<Grid>& grid) {
    for (auto& [name, stream] : primitive.attributes) {
        std::vector<float> values = stream.values();
        if (name == "POSITION" && grid) {
            for (size_t i = 0; i < values.size(); ++i) {
                values[i] = (values[i] - grid->origin[i % 3]) / grid->step / grid_steps;
            }
            stream = to_unorm16(values, 3, false);
        } else if (is_direction(name)) {
            stream = to_snorm8(values, stream.width);
        } else if ((name.starts_with("TEXCOORD_") || name.starts_with("COLOR_")) &&
                   stream.component == Component::real &&
                   std::ranges::all_of(values, [](float value) { return value >= 0 && value <= 1; })) {
            stream = to_unorm16(values, stream.width, true);
        }
    }
}

bool needs_quantization_extension(const Primitive& primitive) {
    const auto is_outside_core = [](const auto& entry) {
        const auto& [name, stream] = entry;
        const bool is_unorm =
            stream.is_normalized && (stream.component == Component::uint8 || stream.component == Component::uint16);
        return stream.component != Component::real &&
               (name == "POSITION" || is_direction(name) || (name.starts_with("TEXCOORD_") && !is_unorm));
    };
    const auto has_one = [&](const Attributes& set) { return std::ranges::any_of(set, is_outside_core); };
    return has_one(primitive.attributes) || std::ranges::any_of(primitive.targets, has_one);
}

} // namespace assetninja::model
