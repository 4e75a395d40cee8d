// Vorbis comments, which Ogg and FLAC files have, and the tags that stand for loops and cues.
//
// A loop is LOOPSTART and LOOPLENGTH, as SDL_mixer reads them, with LOOPMODE and LOOPCOUNT where they are needed. The
// second is LOOP2START and so on. A cue is Xiph's CHAPTER001 and CHAPTER001NAME, and a region also has CHAPTER001END.
#pragma once

#include <assetninja/formats/sound/bytes.hpp>
#include <assetninja/formats/sound/positions.hpp>
#include <assetninja/formats/sound/tags.hpp>

#include <map>
#include <optional>

namespace assetninja::formats::sound {

/// These are the values of LOOPMODE, in the order of LoopMode.
inline constexpr std::array<std::string_view, 3> loop_mode_names{"forward", "ping_pong", "backward"};

/// Reads a count of frames, or a time such as "1:02.5".
inline std::optional<std::uint64_t> parse_position(std::string_view text, std::uint32_t rate) {
    double minutes = 0;
    double digits = 0;
    double unit = 0; // This is what the last digit counts, once a point has been read.
    for (const char c : text) {
        if (c >= '0' && c <= '9') {
            digits = digits * 10 + (c - '0');
            unit /= 10;
        } else if (c == ':' && unit == 0) {
            minutes = minutes * 60 + digits;
            digits = 0;
        } else if (c == '.' && unit == 0) {
            unit = 1;
        } else if (c != ' ') {
            return std::nullopt;
        }
    }
    if (text.size() > 40 || text.find_first_of("0123456789") == std::string_view::npos) {
        return std::nullopt;
    }
    const bool is_time = text.find_first_of(":.") != std::string_view::npos;
    return round_position(is_time ? (minutes * 60 + digits * (unit == 0 ? 1 : unit)) * rate : digits);
}

/// The tags of one loop or cue, by the ends of their names.
struct TagGroup {
    std::map<std::string, std::string, std::less<>> values;

    std::string text(std::string_view field) const {
        const auto found = values.find(field);
        return found != values.end() ? found->second : "";
    }
};

/// Removes the tags that are called `prefix`, a number if any, and one of `fields`. Returns them by their numbers.
inline std::map<std::uint64_t, TagGroup> take_tag_groups(std::vector<SoundTag>& tags, std::string_view prefix,
                                                         std::initializer_list<std::string_view> fields) {
    std::map<std::uint64_t, TagGroup> groups;
    std::erase_if(tags, [&](const SoundTag& tag) {
        if (!tag.name.starts_with(prefix)) {
            return false;
        }
        std::string rest = tag.name.substr(prefix.size());
        std::erase_if(rest, [](char c) { return c == '_' || c == '-'; });
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
        if (rest.empty() || std::ranges::find(fields, rest.substr(digits)) == fields.end()) {
            return false;
        }
        groups[parse_position(rest.substr(0, digits), 0).value_or(0)].values[rest.substr(digits)] = tag.value;
        return true;
    });
    return groups;
}

/// Turns the tags that stand for loops and cues into those, unless the file has given them in another form.
/// A position that cannot be read is put beyond the sound's end, where `fit_to_length` counts it.
inline void take_markers_from_tags(SoundInfo& sound) {
    const auto position = [&](const TagGroup& group, std::string_view field) {
        const std::string text = group.text(field);
        return text.empty() ? 0 : parse_position(text, sound.rate).value_or(max_position);
    };
    std::vector<SoundLoop> loops;
    for (const auto& [number, group] :
         take_tag_groups(sound.tags, "LOOP", {"START", "LENGTH", "END", "MODE", "COUNT"})) {
        const std::uint64_t start = position(group, "START");
        const std::uint64_t length = position(group, "LENGTH");
        const std::uint64_t end = length != 0 ? start + length : position(group, "END");
        const auto mode = std::ranges::find(loop_mode_names, group.text("MODE")) - loop_mode_names.begin();
        loops.push_back({start, end != 0 ? end : max_position,
                         static_cast<LoopMode>(mode % std::ssize(loop_mode_names)),
                         static_cast<std::uint32_t>(position(group, "COUNT"))});
    }
    std::vector<SoundCue> cues;
    for (const auto& [number, group] : take_tag_groups(sound.tags, "CHAPTER", {"", "NAME", "END"})) {
        const std::uint64_t start = position(group, "");
        cues.push_back({start, std::max(position(group, "END"), start) - start, group.text("NAME")});
    }
    if (sound.loops.empty()) {
        sound.loops = std::move(loops);
    }
    if (sound.cues.empty()) {
        sound.cues = std::move(cues);
    }
}

/// Reads a list of comments, which starts with the encoder's name.
inline void read_comments(std::string_view bytes, std::vector<SoundTag>& tags) {
    Fields fields{bytes};
    fields.skip(fields.word());
    for (std::uint32_t count = fields.word(); count > 0 && !fields.rest.empty(); --count) {
        const std::string_view comment = fields.text(fields.word());
        if (const std::size_t equals = comment.find('='); equals != std::string_view::npos) {
            add_tag(tags, comment.substr(0, equals), comment.substr(equals + 1));
        }
    }
}

} // namespace assetninja::formats::sound
