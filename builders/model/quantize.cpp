#include "builders/model/quantize.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cfloat>

namespace assetninja::model {
namespace {

constexpr float grid_steps = 65535;

bool is_direction(const std::string& name) {
    return name == "NORMAL" || name == "TANGENT";
}

} // namespace

Stream to_normalized(const std::vector<float>& values, Component component, size_t width) {
    return with_type(component, [&]<typename Number>(Number) {
        constexpr int bits = sizeof(Number) == 1 ? 8 : 16;
        std::vector<Number> numbers(values.size());
        std::ranges::transform(values, numbers.begin(), [](float value) {
            return static_cast<Number>(std::is_signed_v<Number> ? meshopt_quantizeSnorm(value, bits)
                                                                : meshopt_quantizeUnorm(value, bits));
        });
        return Stream::of(numbers, component, width, true);
    });
}

Box measure(const std::vector<Primitive>& primitives) {
    std::array least{FLT_MAX, FLT_MAX, FLT_MAX};
    std::array most{-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (const Primitive& primitive : primitives) {
        const std::vector<float> values = primitive.attributes.at("POSITION").values();
        for (size_t i = 0; i < values.size(); ++i) {
            least[i % 3] = std::min(least[i % 3], values[i]);
            most[i % 3] = std::max(most[i % 3], values[i]);
        }
    }
    return {least, std::max({most[0] - least[0], most[1] - least[1], most[2] - least[2]})};
}

std::optional<Grid> fit_grid(const std::vector<Primitive>& primitives) {
    const auto moves = [](const Primitive& it) { return !it.targets.empty() || it.attributes.contains("JOINTS_0"); };
    if (std::ranges::any_of(primitives, moves)) {
        return std::nullopt;
    }
    // The step is the same along each axis, or the normals would need a correction.
    const Box box = measure(primitives);
    return Grid{box.least, box.extent > 0 ? box.extent / grid_steps : 1};
}

void quantize(Primitive& primitive, const std::optional<Grid>& grid) {
    for (auto& [name, stream] : primitive.attributes) {
        std::vector<float> values = stream.values();
        if (name == "POSITION" && grid) {
            for (size_t i = 0; i < values.size(); ++i) {
                values[i] = (values[i] - grid->origin[i % 3]) / grid->step / grid_steps;
            }
            stream = to_normalized(values, Component::uint16, 3);
            stream.is_normalized = false;
        } else if (is_direction(name)) {
            stream = to_normalized(values, Component::int8, stream.width);
        } else if ((name.starts_with("TEXCOORD_") || name.starts_with("COLOR_")) &&
                   stream.component == Component::real &&
                   std::ranges::all_of(values, [](float value) { return value >= 0 && value <= 1; })) {
            stream = to_normalized(values, Component::uint16, stream.width);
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
