#include "builders/audio/damage.hpp"
#include "builders/audio/metadata.hpp"

#include <assetninja/formats/sound/comments.hpp>
#include <assetninja/formats/sound/id3.hpp>

namespace assetninja::audio {
namespace {

using namespace formats;
using namespace formats::sound;

/// Reads the markers, and the two loops that run from one marker to another. A loop's markers are no cues.
void read_markers(Fields markers, Fields instrument, SoundInfo& sound) {
    std::map<uint32_t, SoundCue> by_id;
    for (uint32_t count = markers.word(2); count > 0 && !markers.rest.empty(); --count) {
        SoundCue& cue = by_id[markers.word(2)];
        cue.position = markers.word();
        const uint32_t length = markers.word(1);
        cue.name = decode_text(markers.text(length));
        markers.skip(1 - length % 2);
    }
    std::set<uint32_t> loop_ends;
    for (instrument.skip(8); instrument.rest.size() >= 6;) {
        const uint32_t mode = instrument.word(2);
        const uint32_t start = instrument.word(2);
        const uint32_t end = instrument.word(2);
        if (mode != 0 && by_id.contains(start) && by_id.contains(end)) {
            sound.loops.push_back(
                {by_id[start].position, by_id[end].position, mode == 2 ? LoopMode::ping_pong : LoopMode::forward});
            loop_ends.insert({start, end});
        }
    }
    for (auto& [id, cue] : by_id) {
        if (!loop_ends.contains(id)) {
            sound.cues.push_back(std::move(cue));
        }
    }
}

} // namespace

SoundInfo read_aiff_metadata(const File& file, const ChunkList& list, uint32_t rate) {
    const auto read = [&](std::string_view id) {
        const Chunk* const chunk = list.find(id);
        const File body = chunk != nullptr ? file.part(chunk->offset, chunk->size) : File{};
        check_fault(body.size > max_metadata_size ? metadata_fault : "");
        return body.read(0, body.size);
    };
    SoundInfo sound{.rate = rate};
    read_markers({read("MARK"), true}, {read("INST"), true}, sound);
    add_tag(sound.tags, "TITLE", read("NAME"));
    add_tag(sound.tags, "ARTIST", read("AUTH"));
    add_tag(sound.tags, "COPYRIGHT", read("(c) "));
    add_tag(sound.tags, "COMMENT", read("ANNO"));
    read_id3(read(list.find("ID3 ") != nullptr ? "ID3 " : "id3 "), sound);
    take_markers_from_tags(sound);

    constexpr uint32_t layout_by_mask = 1U << 16U;
    const std::string layout = read("CHAN");
    if (Fields fields{layout, true}; fields.word() == layout_by_mask) {
        sound.speaker_mask = fields.word();
    }
    return sound;
}

} // namespace assetninja::audio
