// Reads what the audio builder's products say about their sounds. It decodes no Vorbis, Opus or MP3.
#pragma once

#include <assetninja/formats/audio.hpp>
#include <assetninja/readers/read.hpp>

namespace assetninja::readers {

using formats::LoopMode;
using formats::SoundCodec;
using formats::SoundCue;
using formats::SoundLoop;
using formats::SoundTag;

/// Every loop and cue lies inside the sound, and no loop is empty.
struct Sound : formats::SoundInfo {
    ByteView samples; ///< The codec `pcm` has its frames here, as signed 16-bit numbers. The others have nothing.
    ByteView file;    ///< This is the whole product, for a decoder.

    /// Returns the first value of a tag such as "TITLE", or an empty text.
    std::string_view tag(std::string_view name) const;
};

/// Takes Ogg Vorbis, Opus, MP3 and 16-bit WAV.
Read<Sound> read_sound(ByteView bytes);

} // namespace assetninja::readers
