// The audio builder's products, which are standard files, and what they say besides their samples. Each has SubId 0.
//
// Positions and lengths count frames. A frame is one sample of each channel.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assetninja::formats {

inline constexpr std::string_view vorbis_product_type = "audio_vorbis"; ///< Vorbis in Ogg.
inline constexpr std::string_view opus_product_type = "audio_opus";     ///< Opus in Ogg.
inline constexpr std::string_view pcm_product_type = "audio_pcm";       ///< 16-bit WAV.
inline constexpr std::string_view mp3_product_type = "audio_mp3";       ///< An MP3 source, as it is.

enum class SoundCodec { pcm, vorbis, opus, mp3 };

/// Opus counts its positions at this rate, whatever rate went into the encoder.
inline constexpr std::uint32_t opus_rate = 48000;

/// The modes have the numbers that a WAV file gives them.
enum class LoopMode : std::uint32_t { forward, ping_pong, backward };

struct SoundLoop {
    std::uint64_t start = 0;
    std::uint64_t end = 0; ///< This is the first frame after the loop.
    LoopMode mode = LoopMode::forward;
    std::uint32_t count = 0; ///< The loop plays this many times, or for ever if this is 0.

    bool operator==(const SoundLoop&) const = default;
};

struct SoundCue {
    std::uint64_t position = 0;
    std::uint64_t length = 0; ///< A region has a length, and a point has none.
    std::string name;

    bool operator==(const SoundCue&) const = default;
};

struct SoundTag {
    std::string name; ///< Names are those of Vorbis comments, in upper case, such as TITLE.
    std::string value;

    auto operator<=>(const SoundTag&) const = default;
};

struct SoundInfo {
    SoundCodec codec = SoundCodec::pcm;
    std::uint32_t rate = 0;
    std::uint32_t channels = 0;
    std::uint32_t speaker_mask = 0; ///< This is WAV's channel mask, or 0 if the file names no speakers.
    std::uint64_t frames = 0;
    std::vector<SoundLoop> loops;
    std::vector<SoundCue> cues;
    std::vector<SoundTag> tags;
};

} // namespace assetninja::formats
