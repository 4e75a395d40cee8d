#pragma once

#include "builders/audio/source.hpp"

#include <assetninja/formats/sound/bytes.hpp>

namespace assetninja::audio {

/// Opens anything but MP3, whose length libsndfile only guesses. Of a chained Ogg file it reads only the first link.
Part open_with_sndfile(const formats::sound::File& file);

Frames decode_mp3(const formats::sound::File& packets, const Shape& shape);

} // namespace assetninja::audio
