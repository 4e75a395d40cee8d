#include "builders/audio/convert.hpp"

#include <assetninja/diagnostic.hpp>

#include <soxr.h>

#include <array>
#include <memory>
#include <vector>

namespace assetninja::audio {
namespace {

/// The speakers in a file's order: front left, right and centre, bass, rear left, right and centre, side left and
/// right.
std::string_view speakers_of(Shape shape) {
    constexpr std::array<std::string_view, most_channels> wave{"C",     "LR",     "LRC",     "LRlr",
                                                               "LRClr", "LRCBlr", "LRCBc<>", "LRCBlr<>"};
    constexpr std::array<std::string_view, most_channels> ogg{"C",     "LR",     "LCR",     "LRlr",
                                                              "LCRlr", "LCRlrB", "LCR<>cB", "LCR<>lrB"};
    return (shape.codec == Codec::pcm ? wave : ogg).at(shape.channels - 1);
}

/// How loud `input` is on `output` of a mono or stereo mix. The bass is left out, as is usual.
float share_of(char input, char output) {
    constexpr float less_3_db = 0.7071F;
    if (output == 'C') {
        return share_of(input, 'L') + share_of(input, 'R');
    }
    const std::string_view quieter = output == 'L' ? "Ccl<" : "Ccr>";
    return input == output ? 1 : quieter.find(input) != std::string_view::npos ? less_3_db : 0;
}

/// A row for each output. Each adds up to 1, so that no mix can clip.
std::vector<float> mixing_matrix(Shape from, Shape to) {
    std::vector<float> matrix;
    for (const char output : speakers_of(to)) {
        float total = 0;
        for (const char input : speakers_of(from)) {
            matrix.push_back(from.channels == to.channels ? static_cast<float>(input == output)
                                                          : share_of(input, output));
            total += matrix.back();
        }
        for (float& share : std::span(matrix).last(from.channels)) {
            share /= total;
        }
    }
    return matrix;
}

Frames mix(Frames next, Shape from, Shape to) {
    return [=, next = std::move(next), matrix = mixing_matrix(from, to), mixed = std::vector<float>()]() mutable {
        mixed.clear();
        for (std::span<const float> rest = next(); !rest.empty(); rest = rest.subspan(from.channels)) {
            for (auto share = matrix.begin(); share != matrix.end();) {
                float& sum = mixed.emplace_back();
                for (const float sample : rest.first(from.channels)) {
                    sum += sample * *share++;
                }
            }
        }
        return std::span<const float>(mixed);
    };
}

void check_resampler(soxr_error_t error) {
    if (error != nullptr) {
        throw Error(std::string("cannot change the rate: ") + error);
    }
}

Frames resample(Frames next, int from_rate, Shape to) {
    soxr_error_t error = nullptr;
    const std::shared_ptr<soxr> resampler(
        soxr_create(from_rate, to.rate, to.channels, &error, nullptr, nullptr, nullptr), soxr_delete);
    check_resampler(error);
    const size_t channels = to.channels;
    constexpr size_t piece = 4096;
    return [=, next = std::move(next), input = std::span<const float>(), has_ended = false,
            output = std::vector<float>(piece * channels)]() mutable {
        size_t made = 0;
        do {
            if (input.empty() && !has_ended) {
                input = next();
                has_ended = input.empty();
            }
            size_t used = 0;
            check_resampler(soxr_process(resampler.get(), has_ended ? nullptr : input.data(), input.size() / channels,
                                         &used, output.data(), piece, &made));
            input = input.subspan(used * channels);
        } while (made == 0 && !has_ended);
        return std::span<const float>(output.data(), made * channels);
    };
}

} // namespace

Frames convert(Frames frames, Shape from, Shape to) {
    if (speakers_of(from) != speakers_of(to)) {
        frames = mix(std::move(frames), from, to);
    }
    return from.rate == to.rate ? frames : resample(std::move(frames), from.rate, to);
}

} // namespace assetninja::audio
