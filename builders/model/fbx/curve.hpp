// An animation curve, which gives one number for each time in seconds.
#pragma once

#include "builders/model/fbx/objects.hpp"
#include "builders/model/keys.hpp"

namespace assetninja::model::fbx {

class Curve {
public:
    /// The object must have a key: see `has_keys`.
    Curve(const File& file, const Object& object);

    static bool has_keys(const Object& object);

    double value(double time) const;

    /// Appends a knot for each key from `start` to `end`, and for each repeat of one.
    void add_knots(double start, double end, std::vector<Knot>& knots) const;

    /// Whether the curve is straight between any two of its knots.
    bool is_straight() const { return is_straight_; }

    bool is_constant() const { return is_constant_; }
    double first_time() const { return keys_.front().time; }
    double last_time() const { return keys_.back().time; }

private:
    /// The way from a key to the next.
    enum class Interpolation : uint8_t { hold, hold_next, linear, cubic };

    /// A control point of a Bézier curve lies `weight` of the way to the neighbouring key, along `slope`.
    struct Tangent {
        double slope = 0;
        double weight = 1.0 / 3;
    };

    struct Key {
        double time = 0;
        double value = 0;
        Interpolation interpolation = Interpolation::linear;
        Tangent in;
        Tangent out;
    };

    /// What happens before the first key, or after the last.
    struct Extrapolation {
        char type = 'C';    ///< Constant, Keep the slope, Repeat, Mirror, or 'A' to repeat from where the last ended.
        double repeats = 0; ///< It is infinite for no limit.
    };

    struct KeyAttributes;

    static Extrapolation read_extrapolation(const Record& record);
    void shape_key(size_t number, const KeyAttributes& attributes);
    double automatic_slope(size_t number, uint32_t flags, double bias) const;
    double interpolate(double time) const;
    double extrapolate(double time, bool is_before) const;

    std::vector<Key> keys_;
    Extrapolation before_;
    Extrapolation after_;
    bool is_straight_ = true;
    bool is_constant_ = true;
};

} // namespace assetninja::model::fbx
