#include "builders/model/stream.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace assetninja::model {
namespace {

template <typename Number>
std::vector<Number> convert(const Stream& stream) {
    return with_type(stream.component, [&](auto stored) {
        std::vector<Number> numbers(stream.bytes.size() / sizeof(stored));
        for (size_t i = 0; i < numbers.size(); ++i) {
            std::memcpy(&stored, &stream.bytes[i * sizeof(stored)], sizeof(stored));
            numbers[i] = static_cast<Number>(+stored);
        }
        return numbers;
    });
}

} // namespace

size_t Stream::element_size() const {
    return width * with_type(component, [](auto stored) { return sizeof(stored); });
}

std::vector<float> Stream::numbers() const {
    return convert<float>(*this);
}

std::vector<uint32_t> Stream::indices() const {
    if (width != 1 || component == Component::real) {
        throw Error("this is not valid glTF: indices must be single whole numbers");
    }
    return convert<uint32_t>(*this);
}

std::vector<float> Stream::values() const {
    std::vector<float> result = numbers();
    if (is_normalized && component != Component::real) {
        const float one = with_type(
            component, [](auto stored) { return static_cast<float>(std::numeric_limits<decltype(stored)>::max()); });
        std::ranges::transform(result, result.begin(), [&](float number) { return std::max(number / one, -1.0F); });
    }
    return result;
}

bool Stream::is_finite() const {
    bool is_all = true;
    for (size_t i = 0; component == Component::real && i < bytes.size(); i += sizeof(float)) {
        float number = 0;
        std::memcpy(&number, &bytes[i], sizeof(number));
        is_all &= std::isfinite(number);
    }
    return is_all;
}

Stream Stream::gather(std::span<const uint32_t> places) const {
    const size_t size = element_size();
    Stream result{component, width, is_normalized, std::string(places.size() * size, '\0'), filter};
    for (size_t i = 0; i < places.size(); ++i) {
        std::memcpy(&result.bytes[i * size], &bytes[places[i] * size], size);
    }
    return result;
}

} // namespace assetninja::model
