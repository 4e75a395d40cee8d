// Reads what the chunks of a WAV file say about its sound.
#pragma once

#include <assetninja/formats/sound/chunks.hpp>
#include <assetninja/formats/sound/comments.hpp>
#include <assetninja/formats/sound/id3.hpp>

namespace assetninja::formats::sound {

inline constexpr std::uint32_t wave_pcm = 1;
inline constexpr std::uint32_t wave_extensible = 0xFFFE;

/// Gathers the chunks in any order.
class WaveDescription {
public:
    std::uint32_t encoding = 0;
    std::uint32_t bits = 0;

    static bool reads(std::string_view id) {
        return id == "fmt " || id == "smpl" || id == "cue " || id == "LIST" || id == "bext" || id == "id3 " ||
               id == "ID3 ";
    }

    void add(std::string_view id, Fields fields) {
        if (id == "fmt ") {
            read_format(fields);
        } else if (id == "smpl") {
            read_loops(fields);
        } else if (id == "cue ") {
            for (std::uint32_t count = fields.word(); count > 0 && fields.rest.size() >= 24; --count) {
                const std::uint32_t cue = fields.word();
                positions_.emplace_back(cue, fields.skip(16).word());
            }
        } else if (id == "LIST") {
            read_list(fields);
        } else if (id == "bext") {
            add_tag(sound_.tags, "DESCRIPTION", fields.text(256));
            add_tag(sound_.tags, "ORIGINATOR", fields.text(32));
        } else if (reads(id)) {
            id3_ = fields.rest;
        }
    }

    /// Adds a whole file's chunks. Returns the fault, if there is one.
    std::string_view add(const File& file, const ChunkList& list) {
        for (const Chunk& chunk : list.chunks) {
            if (reads(chunk.id)) {
                const File body = file.part(chunk.offset, chunk.size);
                if (body.size > max_metadata_size) {
                    return metadata_fault;
                }
                const std::string bytes = body.read(0, body.size);
                add(chunk.id, Fields{bytes, list.is_big_endian});
            }
        }
        return {};
    }

    /// Returns all but the number of frames, which depends on the encoding.
    SoundInfo finish() {
        for (const auto& [cue, position] : positions_) {
            const SoundCue details = std::move(details_[cue]); // A damaged file may have one id many times.
            sound_.cues.push_back({position, details.length, details.name});
        }
        read_id3(id3_, sound_);
        take_markers_from_tags(sound_);
        return std::move(sound_);
    }

private:
    void read_format(Fields fields) {
        encoding = fields.word(2);
        sound_.channels = fields.word(2);
        sound_.rate = fields.word();
        bits = fields.skip(6).word(2);
        if (encoding == wave_extensible) {
            sound_.speaker_mask = fields.skip(4).word();
            encoding = fields.word();
        }
    }

    void read_loops(Fields fields) {
        std::uint32_t count = fields.skip(28).word();
        for (fields.skip(4); count > 0 && fields.rest.size() >= 24; --count) {
            const std::uint32_t mode = fields.skip(4).word();
            const std::uint64_t first = fields.word();
            const std::uint64_t last = fields.word();
            const std::uint32_t times = fields.skip(4).word();
            if (last != 0) { // Samplers write an empty loop for none.
                sound_.loops.push_back(
                    {first, last + 1, mode < loop_mode_names.size() ? LoopMode{mode} : LoopMode::forward, times});
            }
        }
    }

    void read_list(Fields list) {
        const std::string_view kind = list.text(4);
        while (list.rest.size() >= 8) {
            const std::string_view id = list.text(4);
            Fields item{list.text(list.word()), list.is_big_endian};
            list.skip(item.rest.size() % 2 != 0 && list.rest.starts_with('\0') ? 1 : 0);
            if (kind == "INFO") {
                add_tag(sound_.tags, translate_tag(id, &TagNames::wave, &TagNames::comment, id), item.rest);
            } else if (kind == "adtl") {
                SoundCue& cue = details_[item.word()];
                if (id == "ltxt") {
                    cue.length = item.word();
                } else if (id == "labl" || (id == "note" && cue.name.empty())) {
                    cue.name = decode_text(item.rest);
                }
            }
        }
    }

    SoundInfo sound_;
    std::vector<std::pair<std::uint32_t, std::uint64_t>> positions_; ///< Each is a cue's id and its position.
    std::map<std::uint32_t, SoundCue> details_;                      ///< These are the names and lengths, by id.
    std::string id3_;
};

} // namespace assetninja::formats::sound
