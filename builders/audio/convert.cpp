#include "builders/audio/convert.hpp"

#include <assetninja/diagnostic.hpp>

#include <soxr.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace assetninja::audio {
namespace {

Frames mix(Frames next, const Speakers& from, const Speakers& to) {
    return [channels = from.size(), next = std::move(next), matrix = mixing_matrix(from, to),
            mixed = std::vector<float>()]() mutable {
        mixed.clear();
        for (std::span<const float> rest = next(); !rest.empty(); rest = rest.subspan(channels)) {
            for (auto share = matrix.begin(); share != matrix.end();) {
                float& sum = mixed.emplace_back();
                for (const float sample : rest.first(channels)) {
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

Frames resample(Frames next, uint32_t from_rate, const Shape& to) {
    soxr_error_t error = nullptr;
    const std::shared_ptr<soxr> resampler(
        soxr_create(from_rate, to.rate, to.channels(), &error, nullptr, nullptr, nullptr), soxr_delete);
    check_resampler(error);
    const size_t channels = to.channels();
    return [=, next = std::move(next), input = std::span<const float>(), has_ended = false,
            output = std::vector<float>(piece_size * channels)]() mutable {
        size_t made = 0;
        do {
            if (input.empty() && !has_ended) {
                input = next();
                has_ended = input.empty();
            }
            size_t used = 0;
            check_resampler(soxr_process(resampler.get(), has_ended ? nullptr : input.data(), input.size() / channels,
                                         &used, output.data(), piece_size, &made));
            input = input.subspan(used * channels);
        } while (made == 0 && !has_ended);
        return std::span<const float>(output.data(), made * channels);
    };
}

/// Plays the frames that `open` gives, until it gives no more.
Frames concatenate(std::function<Frames()> open) {
    Frames first = open();
    return [open = std::move(open), current = std::move(first)]() mutable {
        for (; current; current = open()) {
            if (const auto samples = current(); !samples.empty()) {
                return samples;
            }
        }
        return std::span<const float>();
    };
}

Frames decode_and_mix(std::span<const Part> parts, const Speakers& to) {
    return concatenate([=]() mutable {
        if (parts.empty()) {
            return Frames();
        }
        const Part& part = parts.front();
        parts = parts.subspan(1);
        return part.shape.speakers == to ? part.decode() : mix(part.decode(), part.shape.speakers, to);
    });
}

} // namespace

Frames convert(std::span<const Part> parts, const Shape& to) {
    return concatenate([=]() mutable {
        if (parts.empty()) {
            return Frames();
        }
        // Parts of one rate share a resampler, which would otherwise click where they meet.
        const uint32_t rate = parts.front().shape.rate;
        const std::span run(parts.begin(),
                            std::ranges::find_if(parts, [&](const Part& part) { return part.shape.rate != rate; }));
        parts = parts.subspan(run.size());
        Frames frames = decode_and_mix(run, to.speakers);
        return rate == to.rate ? frames : resample(std::move(frames), rate, to);
    });
}

} // namespace assetninja::audio
