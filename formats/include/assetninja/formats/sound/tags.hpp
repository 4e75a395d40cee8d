// The names and the text of tags, which each kind of sound file spells in its own way.
#pragma once

#include <assetninja/formats/audio.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <set>

namespace assetninja::formats::sound {

struct TagNames {
    std::string_view comment;
    std::string_view id3;
    std::string_view id3_v22;
    std::string_view wave;
};

inline constexpr auto tag_names = std::to_array<TagNames>({
    {"TITLE", "TIT2", "TT2", "INAM"},      {"ARTIST", "TPE1", "TP1", "IART"}, {"ALBUM", "TALB", "TAL", "IPRD"},
    {"ALBUMARTIST", "TPE2", "TP2", ""},    {"COMPOSER", "TCOM", "TCM", ""},   {"GENRE", "TCON", "TCO", "IGNR"},
    {"DATE", "TDRC", "", "ICRD"},          {"DATE", "TYER", "TYE", ""},       {"TRACKNUMBER", "TRCK", "TRK", "ITRK"},
    {"TRACKNUMBER", "", "", "IPRT"},       {"DISCNUMBER", "TPOS", "TPA", ""}, {"COMMENT", "COMM", "COM", "ICMT"},
    {"COPYRIGHT", "TCOP", "TCR", "ICOP"},  {"PUBLISHER", "TPUB", "TPB", ""},  {"ENCODER", "TSSE", "TSS", "ISFT"},
    {"ENCODED_BY", "TENC", "TEN", "ITCH"}, {"ISRC", "TSRC", "TRC", ""},       {"BPM", "TBPM", "TBP", ""},
    {"ENGINEER", "", "", "IENG"},          {"KEYWORDS", "", "", "IKEY"},      {"SUBJECT", "", "", "ISBJ"},
});

/// Returns the name in the column `to` of the tag that is `name` in the column `from`, or else `fallback`.
inline std::string_view translate_tag(std::string_view name, std::string_view TagNames::* from,
                                      std::string_view TagNames::* to, std::string_view fallback = {}) {
    const auto* const found = std::to_address(std::ranges::find(tag_names, name, from));
    return found != std::to_address(tag_names.end()) ? found->*to : fallback;
}

inline void append_utf8(std::string& text, std::uint32_t character) {
    const unsigned following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    const std::uint32_t lead = following == 0 ? 0 : 0xFF80U >> following;
    text += static_cast<char>(lead | character >> (6 * following));
    for (unsigned i = following; i-- > 0;) {
        text += static_cast<char>(0x80U | (character >> (6 * i) & 0x3FU));
    }
}

inline bool looks_like_utf8(std::string_view text) {
    int owed = 0;
    for (const unsigned char byte : text) {
        const int ones = std::countl_one(byte);
        if ((ones == 1) != (owed > 0) || ones > 4) {
            return false;
        }
        owed = ones > 1 ? ones - 1 : owed - ones;
    }
    return owed == 0;
}

/// Returns the text before the first NUL as UTF-8. Few files say what encoding they have, so all else is Latin-1.
inline std::string decode_text(std::string_view bytes) {
    bytes = bytes.substr(0, bytes.find('\0'));
    if (looks_like_utf8(bytes)) {
        return std::string(bytes);
    }
    std::string text;
    for (const unsigned char byte : bytes) {
        append_utf8(text, byte);
    }
    return text;
}

/// Adds a tag unless it is empty or a picture. Its name becomes one that a Vorbis comment can have.
inline void add_tag(std::vector<SoundTag>& tags, std::string_view name, std::string_view value) {
    SoundTag tag{std::string(name), decode_text(value)};
    for (char& c : tag.name) {
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c < ' ' || c > '}' || c == '=' ? '_' : c;
    }
    if (!name.empty() && !tag.value.empty() && tag.name != "METADATA_BLOCK_PICTURE" && tag.name != "COVERART") {
        tags.push_back(std::move(tag));
    }
}

/// Adds those of `more` whose names `tags` does not have. A file often holds the same tags in two forms.
inline void add_other_tags(std::vector<SoundTag>& tags, const std::vector<SoundTag>& more) {
    std::set<std::string> names;
    for (const SoundTag& tag : tags) {
        names.insert(tag.name);
    }
    std::ranges::copy_if(more, std::back_inserter(tags),
                         [&](const SoundTag& tag) { return !names.contains(tag.name); });
}

} // namespace assetninja::formats::sound
