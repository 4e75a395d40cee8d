// Reads the loops, cues, tags and speaker mask of the formats that are never shipped. formats/sound has the others.
#pragma once

#include <assetninja/formats/audio.hpp>
#include <assetninja/formats/sound/chunks.hpp>

namespace assetninja::audio {

formats::SoundInfo read_aiff_metadata(const formats::sound::File& file, const formats::sound::ChunkList& list,
                                      uint32_t rate);
formats::SoundInfo read_flac_metadata(const formats::sound::File& file, uint32_t rate);

} // namespace assetninja::audio
