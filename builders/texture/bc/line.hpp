// Every BC format stores texels as steps along a line between two colours. This finds the line, before its ends are
// rounded to what a format can store, and the step of each texel.
#if defined(ASSETNINJA_BC_LINE) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSETNINJA_BC_LINE
#undef ASSETNINJA_BC_LINE
#else
#define ASSETNINJA_BC_LINE
#endif

#include "builders/texture/bc/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace assetninja::texture::bc::HWY_NAMESPACE {

template <size_t Channels>
using Color = std::array<Real, Channels>;

template <size_t Channels>
using Line = std::array<Color<Channels>, 2>;

/// The texels that share a line are either the whole block or a subset. `only` gives `other` for a texel outside them.
struct Whole {};

struct Subset {
    Word members; ///< It has a bit for each texel.
};

HWY_INLINE Real only(Whole /*all*/, size_t /*texel*/, Real value, Real /*other*/) {
    return value;
}

HWY_INLINE Real only(Subset subset, size_t texel, Real value, Real other) {
    return select(has_bit(subset.members, texel), value, other);
}

/// The sums from which the mean and the covariance of some texels follow.
template <size_t Channels>
struct Moments {
    static constexpr size_t size = Channels * (Channels + 3) / 2;

    /// The sums of the channels come first, and then those of their products.
    static constexpr size_t place_of(size_t a, size_t b) {
        return Channels + (a >= b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a);
    }

    /// This is the covariance times the square of the count. For 8-bit texels no step of it rounds.
    HWY_INLINE Real scatter(size_t a, size_t b) const { return count * sums[place_of(a, b)] - sums[a] * sums[b]; }

    Real count;
    std::array<Real, size> sums;
};

template <size_t Channels, typename Texels>
HWY_INLINE Moments<Channels> moments_of_texel(const Block<Channels>& block, Texels texels, size_t i) {
    Moments<Channels> moments;
    moments.count = only(texels, i, real(1), real(0));
    for (size_t a = 0; a < Channels; ++a) {
        moments.sums[a] = only(texels, i, (*block[a])[i], real(0));
        for (size_t b = 0; b <= a; ++b) {
            moments.sums[moments.place_of(a, b)] = moments.sums[a] * moments.sums[b];
        }
    }
    return moments;
}

template <size_t Channels>
HWY_INLINE void add(Moments<Channels>& total, const Moments<Channels>& more) {
    total.count += more.count;
    for (size_t i = 0; i < total.size; ++i) {
        total.sums[i] += more.sums[i];
    }
}

template <size_t Channels, typename Texels>
HWY_INLINE Moments<Channels> moments_of(const Block<Channels>& block, Texels texels) {
    Moments<Channels> total = moments_of_texel(block, texels, 0);
    for (size_t i = 1; i < 16; ++i) {
        add(total, moments_of_texel(block, texels, i));
    }
    return total;
}

template <size_t Channels>
HWY_INLINE Real dot(const Color<Channels>& a, const Color<Channels>& b) {
    Real sum = a[0] * b[0];
    for (size_t c = 1; c < Channels; ++c) {
        sum += a[c] * b[c];
    }
    return sum;
}

template <size_t Channels>
HWY_INLINE Color<Channels> texel_of(const Block<Channels>& block, size_t i) {
    Color<Channels> texel;
    for (size_t c = 0; c < Channels; ++c) {
        texel[c] = (*block[c])[i];
    }
    return texel;
}

/// The direction in which the texels vary most, by power iteration from the channel that varies most.
template <size_t Channels>
HWY_INLINE Color<Channels> principal_axis(const Moments<Channels>& moments) {
    Real trace = real(1);
    for (size_t c = 0; c < Channels; ++c) {
        trace += moments.scatter(c, c);
    }
    const Real scale = real(1) / hn::Max(trace, real(1));
    std::array<Color<Channels>, Channels> matrix;
    for (size_t a = 0; a < Channels; ++a) {
        for (size_t b = 0; b <= a; ++b) {
            matrix[a][b] = matrix[b][a] = moments.scatter(a, b) * scale;
        }
    }
    Color<Channels> axis = matrix[0];
    Real widest = matrix[0][0];
    for (size_t c = 1; c < Channels; ++c) {
        axis = select(matrix[c][c] > widest, matrix[c], axis);
        widest = hn::Max(widest, matrix[c][c]);
    }
    for (int round = 0; round < 2; ++round) {
        const Color<Channels> before = axis;
        for (size_t c = 0; c < Channels; ++c) {
            axis[c] = dot(matrix[c], before);
        }
    }
    return axis;
}

/// Where each texel lies along the principal axis, from 0 to 1. If all are equal, they lie a third of the way along,
/// since a mix of two ends comes closer to a colour than one end does.
template <size_t Channels, typename Texels>
HWY_NOINLINE Plane spread_along_axis(const Block<Channels>& block, Texels texels) {
    const Color<Channels> axis = principal_axis(moments_of(block, texels));
    Plane places;
    Real lowest = real(1e9F);
    Real highest = real(-1e9F);
    for (size_t i = 0; i < 16; ++i) {
        places[i] = dot(texel_of(block, i), axis);
        lowest = hn::Min(lowest, only(texels, i, places[i], lowest));
        highest = hn::Max(highest, only(texels, i, places[i], highest));
    }
    const Real least_range = real(1e-4F);
    const Mask is_flat = highest - lowest < least_range;
    const Real scale = real(1) / hn::Max(highest - lowest, least_range);
    for (Real& place : places) {
        place = select(is_flat, real(1.0F / 3), (place - lowest) * scale);
    }
    return places;
}

/// The steps of a line. BC6H and BC7 round their weights to 64ths.
struct Steps {
    HWY_INLINE Real weight_of(Real index) const { return hn::Round(index * real(parts / last)) * real(1 / parts); }

    float last; ///< The highest index.
    float parts = 64;
};

/// The best line for given steps. If its ends move by a and b in a channel, the squared error grows by
/// `first` * a * a + 2 * `both` * a * b + `second` * b * b.
template <size_t Channels>
struct IdealLine {
    Line<Channels> ends;
    Real first;
    Real both;
    Real second;
};

/// Solves by least squares. A texel's index is its entry of `places` times `scale`, rounded.
template <size_t Channels, typename Texels>
HWY_NOINLINE IdealLine<Channels> solve_line(const Block<Channels>& block, Texels texels, const Plane& places,
                                            float scale, Steps steps) {
    Real count = real(0);
    Real weights = real(0);
    Real squares = real(0);
    Color<Channels> sums;
    sums.fill(real(0));
    Color<Channels> weighted = sums;
    for (size_t i = 0; i < 16; ++i) {
        const Real weight = only(texels, i, steps.weight_of(hn::Round(places[i] * real(scale))), real(0));
        count += only(texels, i, real(1), real(0));
        weights += weight;
        squares += weight * weight;
        for (size_t c = 0; c < Channels; ++c) {
            sums[c] += only(texels, i, (*block[c])[i], real(0));
            weighted[c] += weight * (*block[c])[i];
        }
    }
    const Real determinant = count * squares - weights * weights;
    const Real least = real(1e-3F); // It is less only if all the texels have one step.
    const Real inverse = select(determinant < least, real(0), real(1) / hn::Max(determinant, least));
    const Real share = real(1) / count;
    IdealLine<Channels> line;
    for (size_t c = 0; c < Channels; ++c) {
        const Real length = (count * weighted[c] - weights * sums[c]) * inverse;
        line.ends[0][c] = (sums[c] - length * weights) * share;
        line.ends[1][c] = line.ends[0][c] + length;
    }
    line.first = count - weights - weights + squares + least;
    line.both = weights - squares;
    line.second = squares + least;
    return line;
}

/// A line whose ends a format can store, with the step of each texel and the sum of the squared errors.
template <size_t Channels>
struct Fit {
    Line<Channels> line;
    Plane indices;
    Real error;
};

/// Gives each texel its nearest step. A channel that may be alpha, which is the last of one or four, counts a miss
/// of 0 or 255 so heavily that any fit without one wins.
template <size_t Channels, typename Texels>
HWY_NOINLINE Fit<Channels> assign_steps(const Block<Channels>& block, Texels texels, const Line<Channels>& line,
                                        Steps steps) {
    Color<Channels> along;
    Color<Channels> start;
    for (size_t c = 0; c < Channels; ++c) {
        along[c] = line[1][c] - line[0][c];
        start[c] = line[0][c] + real(1.0F / 128); // A decoder rounds a half up.
    }
    const Real scale = real(steps.last) / hn::Max(dot(along, along), real(1));
    const Real origin = dot(line[0], along);
    Fit<Channels> fit;
    fit.line = line;
    Real total = real(0);
    for (size_t i = 0; i < 16; ++i) {
        const Color<Channels> texel = texel_of(block, i);
        fit.indices[i] = clamp(hn::Round((dot(texel, along) - origin) * scale), real(steps.last));
        const Real weight = steps.weight_of(fit.indices[i]);
        Color<Channels> miss;
        for (size_t c = 0; c < Channels; ++c) {
            miss[c] = hn::Round(start[c] + along[c] * weight) - texel[c];
        }
        if constexpr (Channels != 3) {
            const Mask is_extreme = hn::Abs(texel.back() - real(127.5F)) == real(127.5F);
            miss.back() = select(is_extreme, miss.back() * real(2048), miss.back());
        }
        total += only(texels, i, dot(miss, miss), real(0));
    }
    fit.error = total;
    return fit;
}

} // namespace assetninja::texture::bc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
