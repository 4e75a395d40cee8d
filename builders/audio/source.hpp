// A sound file as the builder reads it. It goes by the bytes, whatever the file's name says.
#pragma once

#include "builders/audio/sound.hpp"

#include <string>

namespace assetninja::audio {

/// One link of a chained Ogg file, or the whole of any other file.
struct Part {
    SoundInfo info; ///< Its rate is that of its positions, which for Opus need not be the decoder's.
    Shape shape;
    std::function<Frames()> decode;
};

struct Source {
    std::vector<Part> parts; ///< There is at least one.
    std::vector<std::string> warnings;
};

/// Reads all but the samples, and refuses a file that is cut short.
Source open_source(const std::filesystem::path& path);

} // namespace assetninja::audio
