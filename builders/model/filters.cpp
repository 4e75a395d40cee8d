#include "builders/model/filters.hpp"

#include "builders/model/quantize.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace assetninja::model {
namespace {

constexpr double position_steps = 1 << 14;
constexpr double uv_step = 1.0 / (1 << 12);

Stream round_directions(const Stream& stream) {
    const std::vector<float> values = stream.values();
    const size_t count = stream.count();
    std::vector<float> padded(4 * count);
    for (size_t i = 0; i < values.size(); ++i) {
        padded[i / stream.width * 4 + i % stream.width] = values[i];
    }
    std::vector<int8_t> encoded(padded.size());
    meshopt_encodeFilterOct(encoded.data(), count, 4, 8, padded.data());
    Stream rounded{Component::int8, stream.width, true, std::string(values.size(), '\0'), Filter::octahedral};
    for (size_t i = 0; i < values.size(); ++i) {
        rounded.bytes[i] = static_cast<char>(encoded[i / stream.width * 4 + i % stream.width]);
    }
    return rounded;
}

/// Makes bytes of the weights. The largest of each vertex takes up what rounding leaves of their sum.
void round_weights(Attributes& attributes, size_t count) {
    std::vector<Stream*> sets;
    for (auto& [name, stream] : attributes) {
        if (name.starts_with("WEIGHTS_") && stream.width == 4) {
            stream = to_normalized(stream.values(), Component::uint8, 4);
            sets.push_back(&stream);
        }
    }
    for (size_t vertex = 0; vertex < count && !sets.empty(); ++vertex) {
        uint8_t* largest = nullptr;
        int sum = 0;
        for (Stream* set : sets) {
            for (uint8_t& weight : std::span(reinterpret_cast<uint8_t*>(&set->bytes[4 * vertex]), 4)) {
                sum += weight;
                largest = largest == nullptr || weight > *largest ? &weight : largest;
            }
        }
        if (sum > 0) {
            *largest = static_cast<uint8_t>(std::clamp(*largest + 255 - sum, 0, 255));
        }
    }
}

/// Sets the joints without weight to 0, as glTF asks, and makes bytes of them where they fit.
void narrow_joints(Stream& joints, const Stream& weights) {
    std::vector<float> numbers = joints.numbers();
    for (size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = weights.bytes[i] != 0 ? std::clamp(numbers[i], 0.0F, 65535.0F) : 0;
    }
    joints = std::ranges::max(numbers) <= UINT8_MAX
                 ? Stream::of(std::vector<uint8_t>(numbers.begin(), numbers.end()), Component::uint8, 4)
                 : Stream::of(std::vector<uint16_t>(numbers.begin(), numbers.end()), Component::uint16, 4);
}

bool is_within(const std::vector<float>& values, float least, float most) {
    return std::ranges::all_of(values, [&](float value) { return value >= least && value <= most; });
}

} // namespace

Stream round_to_step(const std::vector<float>& values, size_t width, double step) {
    // A number is 24 bits of a multiple, and 8 bits of an exponent.
    constexpr double most_multiple = (1 << 22) - 1;
    double largest = 0;
    for (const float value : values) {
        largest = std::max(largest, std::abs(double{value}));
    }
    const int exponent = std::clamp(std::ilogb(std::max(step, largest / most_multiple)), -100, 106);
    std::vector<uint32_t> encoded(values.size());
    std::ranges::transform(values, encoded.begin(), [&](float value) {
        const auto multiple = static_cast<uint32_t>(std::lround(std::ldexp(double{value}, -exponent)));
        return (multiple & 0xFFFFFFU) | static_cast<uint32_t>(exponent) << 24U;
    });
    Stream stream = Stream::of(encoded, Component::real, width);
    stream.filter = Filter::exponential;
    return stream;
}

Stream round_rotations(const std::vector<float>& values) {
    std::vector<int16_t> encoded(values.size());
    meshopt_encodeFilterQuat(encoded.data(), values.size() / 4, 8, 12, values.data());
    Stream stream = Stream::of(encoded, Component::int16, 4, true);
    stream.filter = Filter::quaternion;
    return stream;
}

double choose_position_step(const std::vector<Primitive>& primitives) {
    // The factor makes `round_to_step` take the nearest power of two.
    return measure(primitives).extent / position_steps * std::numbers::sqrt2;
}

void round_vertices(Primitive& primitive, double position_step) {
    const auto round_set = [&](Attributes& set, bool is_target) {
        for (auto& [name, stream] : set) {
            const bool is_direction = (name == "NORMAL" || name == "TANGENT") && stream.width >= 3 && stream.width <= 4;
            if (is_direction && !is_target) {
                stream = round_directions(stream);
            }
            if (stream.component != Component::real) {
                continue;
            }
            if (const std::vector<float> values = stream.values(); name == "POSITION") {
                stream = round_to_step(values, stream.width, position_step);
            } else if (name.starts_with("TEXCOORD_")) {
                stream = round_to_step(values, stream.width, uv_step);
            } else if (is_direction) {
                stream = is_within(values, -1, 1) ? to_normalized(values, Component::int8, stream.width)
                                                  : round_to_step(values, stream.width, 1.0 / 128);
            } else if (name.starts_with("COLOR_") && is_within(values, 0, 1)) {
                stream = to_normalized(values, Component::uint8, stream.width);
            }
        }
    };
    round_weights(primitive.attributes, primitive.vertex_count());
    for (auto& [name, stream] : primitive.attributes) {
        const auto weights = primitive.attributes.find("WEIGHTS_" + name.substr(name.find('_') + 1));
        if (name.starts_with("JOINTS_") && weights != primitive.attributes.end() && stream.width == 4 &&
            weights->second.width == 4) {
            narrow_joints(stream, weights->second);
        }
    }
    round_set(primitive.attributes, false);
    for (Attributes& target : primitive.targets) {
        round_set(target, true);
    }
}

} // namespace assetninja::model
