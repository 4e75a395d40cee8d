// Finds the damage that a decoder would pass over, by reading just what there is.
#pragma once

#include <assetninja/formats/sound/chunks.hpp>

#include <optional>

namespace assetninja::audio {

/// Throws the fault that a parser has returned, if there is one.
void check_fault(std::string_view fault);

void check_ogg_pages(const formats::sound::File& file);

/// Refuses a WAV or AIFF file that is cut short. Returns a warning if its header only overcounts.
std::vector<std::string> check_stated_sizes(const formats::sound::File& file, const formats::sound::ChunkList& list);

/// Refuses a file whose header counts no samples though it has some. Returns a warning if the header leaves some out.
/// `frames` is how many the decoder has found.
std::optional<std::string> check_finalised(const formats::sound::File& file, const formats::sound::ChunkList& list,
                                           uint64_t frames);

} // namespace assetninja::audio
