// Decides what a source becomes.
#pragma once

#include "builders/audio/source.hpp"

#include <assetninja/document.hpp>

namespace assetninja::audio {

struct Target {
    Codec codec = Codec::vorbis;
    Shape shape;
    double quality = 5;
    bool is_copy = false;
    bool merges_speakers = false; ///< The codec cannot keep all channels apart, though no setting asks for a mix.
};

Target choose_target(const Value& settings, const Source& source);

/// Returns the product's length, loops, cues and tags.
SoundInfo describe_product(const Source& source, const Target& target);

std::vector<std::string> list_warnings(const Source& source, const Target& target);

} // namespace assetninja::audio
