// Keeps loops and cues in their places when a sound gets another rate or is joined to others.
#pragma once

#include <assetninja/formats/audio.hpp>

#include <algorithm>
#include <set>
#include <span>

namespace assetninja::formats::sound {

/// No position is larger than this, so that sums cannot overflow. As a loop's end, it stands for the sound's end.
inline constexpr std::uint64_t max_position = std::uint64_t{1} << 52U;

inline std::uint64_t round_position(double frames) {
    return static_cast<std::uint64_t>(std::clamp(frames + 0.5, 0.0, static_cast<double>(max_position)));
}

inline std::uint64_t rescale(std::uint64_t frames, std::uint32_t from_rate, std::uint32_t to_rate) {
    return round_position(static_cast<double>(frames) * to_rate / from_rate);
}

/// Cuts loops and regions off at the sound's end, and removes those that lie beyond it. Returns how many it removed.
inline std::size_t fit_to_length(SoundInfo& sound) {
    const std::size_t late =
        std::erase_if(sound.cues, [&](const SoundCue& cue) { return cue.position > sound.frames; });
    for (SoundCue& cue : sound.cues) {
        cue.length = std::min(cue.length, sound.frames - cue.position);
    }
    for (SoundLoop& loop : sound.loops) {
        loop.end = std::min(loop.end, sound.frames);
    }
    return late + std::erase_if(sound.loops, [](const SoundLoop& loop) { return loop.start >= loop.end; });
}

/// Describes `parts` as one sound at `rate`. It has the first part's codec and channels, and each tag once.
inline SoundInfo join(std::span<const SoundInfo> parts, std::uint32_t rate) {
    SoundInfo whole;
    whole.codec = parts.front().codec;
    whole.rate = rate;
    whole.channels = parts.front().channels;
    whole.speaker_mask = parts.front().speaker_mask;
    std::set<SoundTag> seen;
    for (SoundInfo part : parts) {
        const auto place = [&](std::uint64_t position) {
            return std::min(whole.frames + rescale(position, part.rate, rate), max_position);
        };
        fit_to_length(part);
        for (const SoundLoop& loop : part.loops) {
            whole.loops.push_back({place(loop.start), place(loop.end), loop.mode, loop.count});
        }
        for (const SoundCue& cue : part.cues) {
            const std::uint64_t position = place(cue.position);
            whole.cues.push_back({position, place(cue.position + cue.length) - position, cue.name});
        }
        std::ranges::copy_if(part.tags, std::back_inserter(whole.tags),
                             [&](const SoundTag& tag) { return seen.insert(tag).second; });
        whole.frames = place(part.frames);
    }
    fit_to_length(whole);
    return whole;
}

} // namespace assetninja::formats::sound
