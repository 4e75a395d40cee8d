#include "builders/audio/metadata.hpp"

#include <assetninja/formats/sound/wave.hpp>

#include <cstdlib>

namespace assetninja::audio {
namespace {

using namespace formats;
using namespace formats::sound;

enum BlockType : uint8_t { application = 2, comments = 4, cue_sheet = 5 };

/// Each track of a cue sheet becomes a cue, but for the last one, which only marks the end.
std::vector<SoundCue> read_cue_sheet(Fields fields) {
    std::vector<SoundCue> cues;
    for (uint32_t tracks = fields.skip(395).word(1); tracks > 1; --tracks) {
        const uint64_t start = std::min(fields.number(8), max_position);
        cues.push_back({.position = start, .name = "Track " + std::to_string(fields.word(1))});
        for (uint32_t indices = fields.skip(26).word(1); indices > 0; --indices) {
            const uint64_t offset = std::min(fields.number(8), max_position);
            if (fields.word(1) == 1) { // Index 0 is the pause before the track.
                cues.back().position = start + offset;
            }
            fields.skip(3);
        }
    }
    return cues;
}

} // namespace

SoundInfo read_flac_metadata(const File& file, uint32_t rate) {
    WaveDescription wave; // `flac --keep-foreign-metadata` keeps each chunk of a WAV file in a block.
    std::vector<SoundTag> tags;
    std::vector<SoundCue> tracks;
    bool is_last = false;
    for (uint64_t offset = 4; !is_last && offset < file.size;) {
        const uint32_t header = Fields{file.read(offset, 4), true}.word();
        const uint32_t size = header & 0xFFFFFFU;
        const uint32_t type = header >> 24U & 0x7FU;
        is_last = header >> 31U != 0;
        const std::string block = file.read(offset + 4, size);
        offset += 4 + size;
        if (Fields fields{block}; type == application && fields.text(4) == "riff") {
            const std::string_view id = fields.text(4);
            wave.add(id, fields.skip(4));
        } else if (type == comments) {
            read_comments(block, tags);
        } else if (type == cue_sheet) {
            tracks = read_cue_sheet({block, true});
        }
    }
    SoundInfo sound = wave.finish();
    sound.rate = rate;
    add_other_tags(tags, sound.tags);
    sound.tags = std::move(tags);
    take_markers_from_tags(sound);
    if (sound.cues.empty()) {
        sound.cues = std::move(tracks);
    }
    if (const auto mask = std::ranges::find(sound.tags, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK", &SoundTag::name);
        mask != sound.tags.end()) {
        sound.speaker_mask = static_cast<uint32_t>(std::strtoul(mask->value.c_str(), nullptr, 16));
        sound.tags.erase(mask);
    }
    return sound;
}

} // namespace assetninja::audio
