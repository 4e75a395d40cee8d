#include "builders/model/fbx/curve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace assetninja::model::fbx {
namespace {

// The flags of a key.
constexpr uint32_t holds = 0x2;
constexpr uint32_t is_cubic = 0x8;
constexpr uint32_t holds_next = 0x100;
constexpr uint32_t has_tension = 0x200;
constexpr uint32_t has_given_slopes = 0x400;
constexpr uint32_t is_flat_beside_equal = 0x1000;
constexpr uint32_t is_time_independent = 0x2000;
constexpr uint32_t never_overshoots = 0x4000;
constexpr uint32_t has_out_weight = 0x1000000;
constexpr uint32_t has_next_in_weight = 0x2000000;

double bezier(double a, double b, double c, double d, double t) {
    const double u = 1 - t;
    return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

/// The parameter at which a Bézier curve from 0 through `b` and `c` to 1 reaches `x`. Such a curve never falls.
double solve_bezier(double b, double c, double x) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < 36; ++step) {
        const double middle = (low + high) / 2;
        (bezier(0, b, c, 1, middle) < x ? low : high) = middle;
    }
    return (low + high) / 2;
}

/// From version 7.2 on, the text form writes each of these floats as the integer that has its bits.
std::vector<float> read_key_data(const File& file, const Record& record) {
    if (record.field().kind != Field::Kind::text_array || file.version() < 7200) {
        return record.numbers<float>();
    }
    std::vector<float> data;
    for (const double number : record.numbers<double>()) {
        const bool is_bits = number == std::floor(number) && std::abs(number) <= UINT32_MAX;
        data.push_back(is_bits ? std::bit_cast<float>(static_cast<uint32_t>(static_cast<int64_t>(number)))
                               : static_cast<float>(number));
    }
    return data;
}

} // namespace

/// The data are the slope out of this key, the slope into the next, and both of their weights in 16 bits each. An
/// automatic key has biases in place of slopes. A key with tension has that, a continuity and a bias.
struct Curve::KeyAttributes {
    uint32_t flags = 0;
    std::array<float, 3> data{};
};

bool Curve::has_keys(const Object& object) {
    const Field& times = object["KeyTime"].field();
    return times.kind == Field::Kind::text_array ? times.bytes.find_first_of("0123456789") != std::string_view::npos
           : times.is_array()                    ? times.count > 0
                                                 : !object["KeyTime"].fields.empty();
}

Curve::Curve(const File& file, const Object& object)
    : before_(read_extrapolation(object["Pre-Extrapolation"])),
      after_(read_extrapolation(object["Post-Extrapolation"])) {
    const std::vector times = object["KeyTime"].numbers<int64_t>();
    const std::vector values = object["KeyValueFloat"].numbers<float>();
    if (times.empty() || times.size() != values.size() || !std::ranges::is_sorted(times)) {
        fail_damaged("an animation curve does not have a value for each time, or its times are out of order");
    }
    keys_.reserve(times.size());
    for (size_t i = 0; i < times.size(); ++i) {
        keys_.push_back({static_cast<double>(times[i]) / file.ticks_per_second, values[i]});
    }

    // Keys in a row share their attributes. The last ones serve any keys that are left over.
    const std::vector flags = object["KeyAttrFlags"].numbers<int32_t>();
    const std::vector runs = object["KeyAttrRefCount"].numbers<int32_t>();
    const std::vector data = read_key_data(file, object["KeyAttrDataFloat"]);
    KeyAttributes attributes;
    int64_t run_end = 0;
    for (size_t key = 0, run = 0; key < keys_.size(); ++key) {
        for (; run_end <= static_cast<int64_t>(key) && run < std::min(runs.size(), flags.size()); ++run) {
            run_end += runs[run];
            attributes = {static_cast<uint32_t>(flags[run])};
            if (4 * run + 3 <= data.size()) {
                std::copy_n(&data[4 * run], 3, attributes.data.begin());
            }
        }
        shape_key(key, attributes);
    }
    for (size_t i = 1; i < keys_.size(); ++i) {
        const bool is_level = keys_[i].value == keys_[i - 1].value;
        const bool bends = keys_[i - 1].interpolation == Interpolation::cubic &&
                           (!is_level || keys_[i - 1].out.slope != 0 || keys_[i].in.slope != 0);
        is_straight_ &= !bends;
        is_constant_ &= is_level && !bends;
    }
}

Curve::Extrapolation Curve::read_extrapolation(const Record& record) {
    const Field& type = record["Type"].field();
    const double repeats = record["Repetition"] ? record["Repetition"].field().real : -1;
    return {type.bytes.empty() ? static_cast<char>(type.integer) : type.bytes.front(),
            repeats >= 0 ? std::floor(repeats) : INFINITY};
}

void Curve::shape_key(size_t number, const KeyAttributes& attributes) {
    const auto& [flags, data] = attributes;
    Key& key = keys_[number];
    Key past_the_end = key;
    Key& next = number + 1 < keys_.size() ? keys_[number + 1] : past_the_end;
    const Key& previous = keys_[number > 0 ? number - 1 : 0];
    const double rise_in = key.time > previous.time ? (key.value - previous.value) / (key.time - previous.time) : 0;
    const double rise_out = next.time > key.time ? (next.value - key.value) / (next.time - key.time) : 0;
    if ((flags & holds) != 0) {
        key.interpolation = (flags & holds_next) != 0 ? Interpolation::hold_next : Interpolation::hold;
        return;
    }
    if ((flags & is_cubic) == 0) {
        key.out.slope = next.in.slope = rise_out;
        return;
    }

    key.interpolation = Interpolation::cubic;
    if ((flags & has_tension) != 0) {
        // These are Kochanek and Bartels's tangents, on slopes. A key at an end has only one slope to go by.
        const auto [tension, continuity, bias] = data;
        const double share = (1.0 - tension) / (key.time > previous.time && next.time > key.time ? 2 : 1);
        const double from_before = share * (1.0 + bias) * rise_in;
        const double from_after = share * (1.0 - bias) * rise_out;
        key.in.slope = from_before * (1.0 - continuity) + from_after * (1.0 + continuity);
        key.out.slope = from_before * (1.0 + continuity) + from_after * (1.0 - continuity);
        return;
    }
    const auto weights = std::bit_cast<uint32_t>(data[2]);
    if ((flags & has_out_weight) != 0) {
        key.out.weight = std::min((weights & 0xFFFFU) / 1e4, 1.0);
    }
    if ((flags & has_next_in_weight) != 0) {
        next.in.weight = std::min((weights >> 16U) / 1e4, 1.0);
    }
    next.in.slope = data[1];
    if ((flags & has_given_slopes) != 0) {
        key.out.slope = data[0];
    } else {
        key.in.slope = automatic_slope(number, flags, -key.in.slope);
        key.out.slope = next.time > key.time ? automatic_slope(number, flags, data[0]) : key.in.slope;
    }
}

/// Autodesk does not document this. The rules are those that the ufbx project has measured.
double Curve::automatic_slope(size_t number, uint32_t flags, double bias) const {
    const Key& key = keys_[number];
    const Key& previous = keys_[number > 0 ? number - 1 : 0];
    const Key& next = keys_[std::min(number + 1, keys_.size() - 1)];
    const double before = key.time - previous.time;
    const double after = next.time - key.time;
    const bool is_beside_equal = (before > 0 && previous.value == key.value) || (after > 0 && next.value == key.value);
    const bool is_end = before <= 0 || after <= 0;
    if (before + after <= 0 || ((flags & is_flat_beside_equal) != 0 && is_beside_equal) ||
        ((flags & never_overshoots) != 0 && is_end)) {
        return 0;
    }
    double slope = (next.value - previous.value) / (before + after);
    const double rise_in = is_end ? slope : (key.value - previous.value) / before;
    const double rise_out = is_end ? slope : (next.value - key.value) / after;
    if ((flags & is_time_independent) == 0) {
        slope = (slope + std::lerp(rise_in, rise_out, before / (before + after))) / 2;
        // A bias of 100 gives the slope of one side. Past 500 it also adds a slope of its own.
        const double pull = (bias > 0 ? rise_out : rise_in) - slope;
        const double excess = std::max(std::abs(bias) / 100 - 5, 0.0);
        slope += pull * std::abs(bias) / 100 + std::copysign(40 * excess * excess, std::abs(pull) > 1e-5 ? pull : bias);
    }
    if ((flags & never_overshoots) != 0) {
        const double sign = slope < 0 ? -1 : 1;
        const auto steepest = [&](double rise, double weight) { return weight > 0 ? sign * rise / weight : 0; };
        const double limit = std::min(steepest(rise_in, key.in.weight), steepest(rise_out, key.out.weight));
        slope = sign * std::min(sign * slope, std::max(limit, 0.0));
    }
    return slope;
}

double Curve::value(double time) const {
    return time < first_time() || time > last_time() ? extrapolate(time, time < first_time()) : interpolate(time);
}

double Curve::interpolate(double time) const {
    const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
    const Key& key = next == keys_.begin() ? *next : next[-1];
    if (next == keys_.end() || time <= key.time) {
        return key.value;
    }
    const double length = next->time - key.time;
    const double share = (time - key.time) / length;
    switch (key.interpolation) {
    case Interpolation::hold:
        return key.value;
    case Interpolation::hold_next:
        return next->value;
    case Interpolation::linear:
        return key.value + (next->value - key.value) * share;
    case Interpolation::cubic:
        break;
    }
    const bool is_even = key.out.weight == Tangent().weight && next->in.weight == Tangent().weight;
    return bezier(key.value, key.value + key.out.slope * key.out.weight * length,
                  next->value - next->in.slope * next->in.weight * length, next->value,
                  is_even ? share : solve_bezier(key.out.weight, 1 - next->in.weight, share));
}

double Curve::extrapolate(double time, bool is_before) const {
    const auto [type, repeats] = is_before ? before_ : after_;
    const Key& edge = is_before ? keys_.front() : keys_.back();
    if (type == 'K') {
        return edge.value + (is_before ? edge.out : edge.in).slope * (time - edge.time);
    }
    const double period = last_time() - first_time();
    if ((type != 'R' && type != 'M' && type != 'A') || repeats == 0 || period <= 0) {
        return edge.value;
    }
    const double periods = std::min(std::abs(time - edge.time) / period, repeats);
    const double whole = std::min(std::floor(periods), repeats - 1);
    const bool is_mirrored = type == 'M' && std::fmod(whole, 2) == 0;
    const double into = (periods - whole) * period;
    const double climb = type == 'A' ? (keys_.back().value - keys_.front().value) * (whole + 1) : 0;
    return interpolate(is_before != is_mirrored ? last_time() - into : first_time() + into) +
           (is_before ? -climb : climb);
}

void Curve::add_knots(double start, double end, std::vector<Knot>& knots) const {
    if (is_constant_) {
        return;
    }
    const auto add_period = [&](double origin, double direction, bool wraps) {
        for (size_t i = 0; i < keys_.size(); ++i) {
            const Key& key = keys_[i];
            const Key& previous = keys_[i > 0 ? i - 1 : 0];
            const bool may_jump = std::min(key.interpolation, previous.interpolation) <= Interpolation::hold_next ||
                                  (i > 0 && previous.time == key.time) || (wraps && (i == 0 || i + 1 == keys_.size()));
            if (const double time = origin + direction * key.time; time >= start && time <= end) {
                knots.push_back({time, may_jump});
            }
        }
    };
    add_period(0, 1, false);

    const double period = last_time() - first_time();
    for (const double side : {-1.0, 1.0}) {
        const auto [type, repeats] = side < 0 ? before_ : after_;
        if ((type != 'R' && type != 'M' && type != 'A') || period <= 0) {
            continue;
        }
        const auto periods_to = [&](double time) {
            return side * (time - (side < 0 ? first_time() : last_time())) / period;
        };
        const double first = std::max(std::floor(periods_to(side < 0 ? end : start)), 0.0);
        const double count = std::min(std::ceil(periods_to(side < 0 ? start : end)), repeats) - first;
        const auto wanted = static_cast<size_t>(std::clamp(count, 0.0, most_keys + 1.0));
        check_key_count(wanted * keys_.size());
        for (size_t i = 0; i < wanted; ++i) {
            const double whole = first + static_cast<double>(i);
            const double shift = side * (whole + 1) * period;
            const bool is_mirrored = type == 'M' && std::fmod(whole, 2) == 0;
            add_period(is_mirrored ? shift + first_time() + last_time() : shift, is_mirrored ? -1 : 1, type == 'R');
        }
    }
}

} // namespace assetninja::model::fbx
