// The keys of one animated value: how a motion becomes keys, and how those become fewer.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace assetninja::model {

struct Keys {
    size_t width = 3;         ///< How many numbers a value has.
    bool is_rotation = false; ///< Then a value is a unit quaternion, and the way to the next is the shortest arc.
    bool is_stepped = false;  ///< Then a value holds until the next key.
    std::vector<float> times;
    std::vector<float> values;

    std::span<const float> value(size_t key) const { return std::span(values).subspan(key * width, width); }

    /// The largest difference between two values in any one number.
    double range() const;

    /// The largest of the numbers, without its sign.
    double magnitude() const;
};

/// A moment at which a motion may change course.
struct Knot {
    double time = 0;
    bool may_jump = false;
    bool ends_curve = true; ///< If not, the way here from the knot before is straight, and is not looked at.
};

/// Writes the value at a time.
using Motion = std::function<void(double time, std::span<float> value)>;

/// Gives `keys` a key at each knot, and a key on either side of each jump. The knots are in order, and from time 0 on.
void sample_knots(Keys& keys, const Motion& motion, std::span<const Knot> knots);

/// Takes the keys of `sample_knots`, and adds others until they follow the motion within `tolerance`, or are a
/// millisecond apart. The tolerance is an angle in radians for a rotation, and otherwise holds for each number.
void follow_curves(Keys& keys, const Motion& motion, std::span<const Knot> knots, double tolerance);

/// Removes the keys that their neighbours give within `tolerance`. The first and the last stay.
void reduce(Keys& keys, double tolerance);

/// Adds a key halfway between two rotations that are far apart. Near half a turn, rounding could reverse the way.
void split_wide_turns(Keys& keys);

/// Whether all the values are within `tolerance` of `value`.
bool stays_at(const Keys& keys, std::span<const float> value, double tolerance);

/// Of one channel of an animation.
constexpr size_t most_keys = size_t{1} << 22;
void check_key_count(size_t count);

} // namespace assetninja::model
