// Writes loops, cues and tags in the forms that formats/sound reads.
#pragma once

#include <assetninja/formats/audio.hpp>

namespace assetninja::audio {

/// Returns the comments of an Ogg file.
std::vector<formats::SoundTag> make_comments(const formats::SoundInfo& sound);

/// Returns the chunks that follow the samples of a WAV file.
std::string make_wave_chunks(const formats::SoundInfo& sound);

/// Returns a chunk with its header and its padding.
std::string make_chunk(std::string_view id, std::string_view body);

} // namespace assetninja::audio
