#include "builders/audio/speakers.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace assetninja::audio {
namespace {

using enum Speaker;

bool has(const Speakers& speakers, Speaker speaker) {
    return std::ranges::find(speakers, speaker) != speakers.end();
}

/// Returns the speaker that plays for one that no Ogg file has.
Speaker nearest_common(Speaker speaker) {
    switch (speaker) {
    case left_of_centre:
    case top_left:
        return left;
    case right_of_centre:
    case top_right:
        return right;
    case top_centre:
    case top_front:
        return centre;
    case top_rear_left:
        return rear_left;
    case top_rear_right:
        return rear_right;
    case top_rear:
        return rear_centre;
    default:
        return speaker;
    }
}

/// A sound with one pair of surround speakers may call them either side or rear.
Speaker other_surround(Speaker speaker) {
    switch (speaker) {
    case rear_left:
        return side_left;
    case rear_right:
        return side_right;
    case side_left:
        return rear_left;
    case side_right:
        return rear_right;
    default:
        return speaker;
    }
}

/// Returns the speakers of `to` among which `speaker` is shared. A mix without a bass channel leaves the bass out.
Speakers route(Speaker speaker, const Speakers& to) {
    const Speaker common = nearest_common(speaker);
    for (const Speaker candidate : {speaker, common, other_surround(common)}) {
        if (has(to, candidate)) {
            return {candidate};
        }
    }
    switch (common) {
    case bass:
        return {};
    case centre:
        return {left, right};
    case rear_centre:
        return {route(rear_left, to).front(), route(rear_right, to).front()};
    case rear_left:
    case side_left:
        return {left};
    case rear_right:
    case side_right:
        return {right};
    default:
        return {common};
    }
}

/// Tells whether the speaker keeps its place, and so its loudness.
bool stays(Speaker speaker, const Speakers& to) {
    return has(to, speaker) || has(to, other_surround(speaker));
}

} // namespace

Speakers usual_speakers(formats::SoundCodec codec, size_t channels) {
    static const std::array<Speakers, most_channels> ogg{{
        {centre},
        {left, right},
        {left, centre, right},
        {left, right, rear_left, rear_right},
        {left, centre, right, rear_left, rear_right},
        {left, centre, right, rear_left, rear_right, bass},
        {left, centre, right, side_left, side_right, rear_centre, bass},
        {left, centre, right, side_left, side_right, rear_left, rear_right, bass},
    }};
    Speakers speakers = ogg.at(channels - 1);
    if (codec == formats::SoundCodec::pcm) {
        std::ranges::sort(speakers);
    }
    return speakers;
}

Speakers speakers_of_mask(uint32_t mask, size_t channels) {
    Speakers speakers;
    for (unsigned bit = 0; bit <= static_cast<unsigned>(top_rear_right) && speakers.size() < channels; ++bit) {
        if ((mask >> bit & 1U) != 0) {
            speakers.push_back(static_cast<Speaker>(bit));
        }
    }
    // Programs put a mono sound on whichever speaker comes first.
    return speakers.size() == channels && channels > 1 ? speakers : usual_speakers(formats::SoundCodec::pcm, channels);
}

uint32_t mask_of(const Speakers& speakers) {
    return std::accumulate(speakers.begin(), speakers.end(), 0U,
                           [](uint32_t mask, Speaker speaker) { return mask | 1U << static_cast<unsigned>(speaker); });
}

bool has_room(const Speakers& from, const Speakers& to) {
    return std::ranges::all_of(from, [&](Speaker speaker) {
        return has(to, speaker) || (stays(speaker, to) && !has(from, other_surround(speaker)));
    });
}

Speakers choose_speakers(formats::SoundCodec codec, const Speakers& source) {
    if (codec == formats::SoundCodec::pcm) {
        return speakers_of_mask(mask_of(source), source.size());
    }
    Speakers needed(source.size());
    std::ranges::transform(source, needed.begin(), nearest_common);
    size_t channels = 1;
    while (channels < most_channels && !has_room(needed, usual_speakers(codec, channels))) {
        ++channels;
    }
    return usual_speakers(codec, channels);
}

std::vector<float> mixing_matrix(const Speakers& from, const Speakers& to) {
    constexpr float less_3_db = 0.7071F;
    // A mono mix is the sum of the stereo one.
    const bool is_mono = to.size() == 1;
    const Speakers outputs = is_mono ? Speakers{left, right} : to;
    std::vector<float> matrix;
    float loudest = 0;
    for (const Speaker output : to) {
        float total = 0;
        for (const Speaker input : from) {
            const Speakers targets = route(input, outputs);
            const size_t count = is_mono ? targets.size() : has(targets, output) ? 1 : 0;
            matrix.push_back(static_cast<float>(count) * (stays(input, outputs) ? 1 : less_3_db));
            total += matrix.back();
        }
        loudest = std::max(loudest, total);
    }
    for (float& share : matrix) { // One factor for all rows keeps the balance between the speakers.
        share = loudest > 0 ? share / loudest : 0;
    }
    return matrix;
}

} // namespace assetninja::audio
