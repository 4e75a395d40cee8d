// Which speaker each channel is for, and how one set of speakers is mixed into another.
#pragma once

#include <assetninja/formats/audio.hpp>

#include <vector>

namespace assetninja::audio {

constexpr uint32_t most_channels = 8;

/// The speakers are in the order of the bits of a WAV file's channel mask.
enum class Speaker : uint8_t {
    left,
    right,
    centre,
    bass,
    rear_left,
    rear_right,
    left_of_centre,
    right_of_centre,
    rear_centre,
    side_left,
    side_right,
    top_centre,
    top_left,
    top_front,
    top_right,
    top_rear_left,
    top_rear,
    top_rear_right,
};

/// There is one speaker for each channel, in the channels' order.
using Speakers = std::vector<Speaker>;

/// Returns the speakers that a codec has for this many channels when the file names none.
Speakers usual_speakers(formats::SoundCodec codec, size_t channels);

/// Returns the speakers that a mask names, or the usual ones if it names too few.
Speakers speakers_of_mask(uint32_t mask, size_t channels);
uint32_t mask_of(const Speakers& speakers);

/// Returns the speakers of a product that keeps the channels of `source` apart, as far as its codec can. Ogg has only
/// one set of speakers for each number of channels, so the product may need silent ones.
Speakers choose_speakers(formats::SoundCodec codec, const Speakers& source);

/// Tells whether each speaker of `from` has a channel to itself in `to`.
bool has_room(const Speakers& from, const Speakers& to);

/// Returns how loud each input is in each output, with a row for each output. No mix can clip.
std::vector<float> mixing_matrix(const Speakers& from, const Speakers& to);

} // namespace assetninja::audio
