// Fits lines whose ends are stored in up to 8 bits a channel, as in every BC format but BC6H.
#if defined(ASSETNINJA_BC_FIT) == defined(HWY_TARGET_TOGGLE)
#ifdef ASSETNINJA_BC_FIT
#undef ASSETNINJA_BC_FIT
#else
#define ASSETNINJA_BC_FIT
#endif

#include "builders/texture/bc/line.hpp"

HWY_BEFORE_NAMESPACE();
namespace assetninja::texture::bc::HWY_NAMESPACE {

/// BC7 may give the channels of an end one more low bit in common, which the two ends may have to share.
enum class LowBit { none, shared, each };

/// How a format stores a line. A decoder widens an end to 8 bits by repeating its top bits.
struct Precision {
    Steps steps;
    std::array<int, 4> bits; ///< They are by channel, and without the low bit.
    LowBit low_bit = LowBit::none;
};

/// The nearest 8-bit value that an end can have in a channel.
HWY_INLINE Real snap(Real value, const Precision& precision, size_t channel, float low_bit) {
    const int extra = precision.low_bit == LowBit::none ? 0 : 1;
    const auto stride = static_cast<float>(1 << extra);
    const auto count = static_cast<float>(1 << (precision.bits[channel] + extra));
    const float widen = (count + 1) * 256 / (count * count);
    const Real code =
        clamp(hn::Round(value * real((count - 1) / 255 / stride) - real(low_bit / 2)), real(count / stride - 1));
    return hn::Floor(code * real(stride * widen) + real(low_bit * widen));
}

/// Rounds the end `lead` first, and lets the other make up for it. Returns by how much the error grows.
template <size_t Channels>
HWY_INLINE Real round_channel(const IdealLine<Channels>& ideal, const Precision& precision, size_t c,
                              std::array<float, 2> low_bits, size_t lead, Real pull, std::array<Real, 2>& ends) {
    ends[lead] = snap(ideal.ends[lead][c], precision, c, low_bits[lead]);
    const Real moved = ends[lead] - ideal.ends[lead][c];
    ends[1 - lead] = snap(ideal.ends[1 - lead][c] - moved * pull, precision, c, low_bits[1 - lead]);
    const Real a = ends[0] - ideal.ends[0][c];
    const Real b = ends[1] - ideal.ends[1][c];
    return a * (ideal.first * a + (ideal.both + ideal.both) * b) + ideal.second * b * b;
}

/// The cost of an end that misses the alpha of 0 or 255 that it should have.
HWY_INLINE Real cost_of_alpha(Real ideal, Real rounded) {
    const Real miss = rounded - clamp(ideal, real(255));
    return select(hn::Abs(ideal - real(127.5F)) > real(127.4F), miss * miss * real(1e4F), real(0));
}

/// The line with the least error among those that the format can store near the ideal one.
template <size_t Channels>
HWY_NOINLINE Line<Channels> round_line(const IdealLine<Channels>& ideal, const Precision& precision) {
    constexpr std::array<std::array<float, 2>, 4> choices{{{0, 0}, {1, 1}, {0, 1}, {1, 0}}};
    const size_t count = precision.low_bit == LowBit::each ? 4 : precision.low_bit == LowBit::shared ? 2 : 1;
    const std::array pulls{ideal.both / ideal.second, ideal.both / ideal.first};
    Line<Channels> best = ideal.ends;
    Real least = real(endless);
    for (size_t choice = 0; choice < count; ++choice) {
        Line<Channels> line;
        Real cost = real(0);
        for (size_t c = 0; c < Channels; ++c) {
            std::array<Real, 2> ends;
            Real growth = round_channel(ideal, precision, c, choices[choice], 0, pulls[0], ends);
            if (count == 1) { // With a choice of low bits, the other order gains too little for its time.
                std::array<Real, 2> others;
                const Real other_growth = round_channel(ideal, precision, c, choices[choice], 1, pulls[1], others);
                ends = select(other_growth < growth, others, ends);
                growth = hn::Min(growth, other_growth);
            }
            line[0][c] = ends[0];
            line[1][c] = ends[1];
            cost += growth;
        }
        if constexpr (Channels == 4) {
            cost += cost_of_alpha(ideal.ends[0][3], line[0][3]) + cost_of_alpha(ideal.ends[1][3], line[1][3]);
        }
        best = select(cost < least, line, best);
        least = hn::Min(least, cost);
    }
    return best;
}

/// Solves for a new line with the texels' steps, `rounds` times, and keeps what is better.
template <size_t Channels, typename Texels>
HWY_INLINE void refine(Fit<Channels>& fit, const Block<Channels>& block, Texels texels, const Precision& precision,
                       int rounds) {
    for (int round = 0; round < rounds && any(fit.error > real(0)); ++round) {
        const Line<Channels> line = round_line(solve_line(block, texels, fit.indices, 1, precision.steps), precision);
        const Fit<Channels> next = assign_steps(block, texels, line, precision.steps);
        const Mask is_better = next.error < fit.error;
        if (!any(is_better)) {
            return; // Each further round would be this one again.
        }
        fit.line = select(is_better, next.line, fit.line);
        fit.indices = select(is_better, next.indices, fit.indices);
        fit.error = hn::Min(next.error, fit.error);
    }
}

/// `places` are from `spread_along_axis`.
template <size_t Channels, typename Texels>
HWY_NOINLINE Fit<Channels> fit_line(const Block<Channels>& block, Texels texels, const Plane& places,
                                    const Precision& precision, int rounds) {
    const IdealLine<Channels> ideal = solve_line(block, texels, places, precision.steps.last, precision.steps);
    Fit<Channels> fit = assign_steps(block, texels, round_line(ideal, precision), precision.steps);
    refine(fit, block, texels, precision, rounds);
    return fit;
}

/// Fits a single channel. It starts from the lowest and the highest value, so 0 and 255 come out exactly.
HWY_NOINLINE inline Fit<1> fit_channel(const Plane& plane, const Precision& precision, int rounds) {
    Real lowest = plane[0];
    Real highest = plane[0];
    for (const Real value : plane) {
        lowest = hn::Min(lowest, value);
        highest = hn::Max(highest, value);
    }
    if (precision.bits[0] == 8) {
        // A short line is stretched until its steps are whole numbers, which every decoder gives exactly.
        const Real length = real(precision.steps.last);
        lowest = hn::Min(lowest, real(255) - length);
        highest = hn::Max(highest, lowest + length);
    }
    const Block<1> block{&plane};
    const Line<1> line{{{snap(lowest, precision, 0, 0)}, {snap(highest, precision, 0, 0)}}};
    Fit<1> fit = assign_steps(block, Whole(), line, precision.steps);
    refine(fit, block, Whole(), precision, rounds);
    return fit;
}

/// The bits that the format stores of an end's 8-bit value.
HWY_INLINE Word top_bits(Real value, int bits) {
    return hn::ShiftRightSame(to_word(value), 8 - bits);
}

} // namespace assetninja::texture::bc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
