#include "builders/audio/markers.hpp"
#include "builders/common/sources.hpp"

#include <assetninja/formats/sound/tags.hpp>

#include <map>

namespace assetninja::audio {
namespace {

using namespace formats;
using sound::TagNames;

std::string words(std::initializer_list<uint64_t> numbers) {
    std::string bytes;
    for (const uint64_t number : numbers) {
        art::append(bytes, static_cast<uint32_t>(number));
    }
    return bytes;
}

std::string make_loops(const SoundInfo& sound) {
    constexpr uint64_t middle_c = 60;
    std::string body = words({0, 0, 1'000'000'000 / sound.rate, middle_c, 0, 0, 0, sound.loops.size(), 0});
    uint64_t id = sound.cues.size(); // Editors give a loop the name of the cue that has its id.
    for (const SoundLoop& loop : sound.loops) {
        body += words({++id, static_cast<uint64_t>(loop.mode), loop.start, loop.end - 1, 0, loop.count});
    }
    return sound.loops.empty() ? "" : make_chunk("smpl", body);
}

std::string make_list(const std::string& kind, const std::string& items) {
    return items.empty() ? "" : make_chunk("LIST", kind + items);
}

std::string make_cues(const std::vector<SoundCue>& cues) {
    std::string points = words({cues.size()});
    std::string details;
    uint64_t id = 0;
    for (const SoundCue& cue : cues) {
        points += words({++id, cue.position}) + "data" + words({0, 0, cue.position});
        if (cue.length != 0) {
            details += make_chunk("ltxt", words({id, cue.length}) + "rgn " + words({0, 0}));
        }
        if (!cue.name.empty()) {
            details += make_chunk("labl", words({id}) + cue.name + '\0');
        }
    }
    return cues.empty() ? "" : make_chunk("cue ", points) + make_list("adtl", details);
}

std::string pack_id3_size(size_t size) {
    std::string bytes;
    for (const unsigned shift : {21U, 14U, 7U, 0U}) {
        bytes += static_cast<char>(size >> shift & 0x7FU);
    }
    return bytes;
}

/// Returns an ID3v2.4 tag. Each of `values` is all the values of one name, with NULs between them.
std::string make_id3(const std::map<std::string, std::string>& values) {
    const std::string no_flags(2, '\0');
    std::string frames;
    for (const auto& [name, texts] : values) {
        const std::string_view id = sound::translate_tag(name, &TagNames::comment, &TagNames::id3);
        std::string body = "\3"; // The text is UTF-8.
        body += id.empty() ? name + '\0' : id == "COMM" ? std::string("XXX") + '\0' : "";
        body += texts;
        frames.append(id.empty() ? "TXXX" : id).append(pack_id3_size(body.size())).append(no_flags).append(body);
    }
    return "ID3\4" + no_flags + pack_id3_size(frames.size()) + frames;
}

/// Every program reads the INFO list, but it holds only some names, and each once. ID3 follows if there is more.
std::string make_tags(const std::vector<SoundTag>& tags) {
    std::string items;
    std::map<std::string, std::string> values;
    bool needs_id3 = false;
    for (const SoundTag& tag : tags) {
        const std::string_view id = sound::translate_tag(tag.name, &TagNames::comment, &TagNames::wave);
        const auto [entry, is_new] = values.try_emplace(tag.name, tag.value);
        if (!is_new) {
            entry->second += '\0' + tag.value;
        }
        if (is_new && !id.empty()) {
            items += make_chunk(id, tag.value + '\0');
        } else {
            needs_id3 = true;
        }
    }
    return make_list("INFO", items) + (needs_id3 ? make_chunk("id3 ", make_id3(values)) : "");
}

} // namespace

std::string make_chunk(std::string_view id, std::string_view body) {
    return std::string(id).append(words({body.size()})).append(body).append(body.size() % 2, '\0');
}

std::string make_wave_chunks(const SoundInfo& sound) {
    return make_loops(sound) + make_cues(sound.cues) + make_tags(sound.tags);
}

} // namespace assetninja::audio
