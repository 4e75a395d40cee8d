#pragma once

#include <filesystem>
#include <functional>
#include <span>

namespace assetninja::audio {

enum class Codec { pcm, vorbis, opus }; ///< `pcm` stands for all that is lossless.

constexpr int most_channels = 8;

struct Shape {
    Codec codec = Codec::pcm;
    int rate = 0;
    int channels = 0;

    bool operator==(const Shape&) const = default;
};

/// Gives the next frames, interleaved, or none at the end. They last until the next call.
using Frames = std::function<std::span<const float>()>;

// The encoders. `quality` is from 0 to 10, and the channels come in the codec's own order.
void write_pcm(const Frames& next, Shape shape, const std::filesystem::path& file);
void write_vorbis(const Frames& next, Shape shape, double quality, const std::filesystem::path& file);
void write_opus(const Frames& next, Shape shape, double quality, const std::filesystem::path& file);

/// Ogg wants a number for each stream. Encoders draw one by chance, which would make no two builds alike.
constexpr int ogg_serial_number = 1;

} // namespace assetninja::audio
