// What the decoders, the conversions and the encoders pass to each other.
#pragma once

#include "builders/audio/speakers.hpp"

#include <filesystem>
#include <functional>
#include <span>

namespace assetninja::audio {

using Codec = formats::SoundCodec; ///< For a source, `pcm` stands for all that cannot be shipped as it is.
using formats::SoundInfo;

struct Shape {
    uint32_t rate = 0;
    Speakers speakers;

    int channels() const { return static_cast<int>(speakers.size()); }
    bool operator==(const Shape&) const = default;
};

/// Gives the next frames, interleaved, or none at the end. They last until the next call.
using Frames = std::function<std::span<const float>()>;

/// This many frames pass from one step to the next at a time.
constexpr size_t piece_size = 4096;

/// What an encoder is to write.
struct Encoding {
    Frames next;
    Shape shape;
    SoundInfo info; ///< It gives the loops, the cues and the tags.
    double quality = 0;
};

void write_pcm(const Encoding& sound, const std::filesystem::path& file);
void write_vorbis(const Encoding& sound, const std::filesystem::path& file);
void write_opus(const Encoding& sound, const std::filesystem::path& file);

/// Ogg wants a number for each stream. Encoders draw one by chance, which would make no two builds alike.
constexpr int ogg_serial_number = 1;

} // namespace assetninja::audio
