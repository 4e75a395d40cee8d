// Reads ID3 tags, which MP3 files have at their ends, and WAV and AIFF files in a chunk.
#pragma once

#include <assetninja/formats/sound/bytes.hpp>
#include <assetninja/formats/sound/positions.hpp>
#include <assetninja/formats/sound/tags.hpp>

namespace assetninja::formats::sound {

inline constexpr std::size_t id3_header_size = 10;

/// ID3 uses only 7 bits of each byte of a size.
inline std::uint32_t unpack_id3_size(std::uint32_t bits) {
    return (bits & 0x7FU) | (bits >> 1U & 0x3F80U) | (bits >> 2U & 0x1FC000U) | (bits >> 3U & 0xFE00000U);
}

/// Returns the size of the ID3v2 tags that a file starts with.
inline std::uint64_t measure_id3(const File& file) {
    for (std::uint64_t size = 0;;) {
        const std::string header = file.read(size, id3_header_size);
        if (header.size() < id3_header_size || !header.starts_with("ID3")) {
            return size;
        }
        Fields fields{header, true};
        const bool has_footer = (fields.skip(5).word(1) & 0x10U) != 0;
        size += id3_header_size * (has_footer ? 2 : 1) + unpack_id3_size(fields.word());
    }
}

/// Removes the zeros that keep a tag from looking like the start of an MP3 frame.
inline std::string resynchronise(std::string_view bytes) {
    std::string plain;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (i == 0 || bytes[i] != '\0' || bytes[i - 1] != '\xFF') {
            plain += bytes[i];
        }
    }
    return plain;
}

/// Returns the texts of a frame, which NULs part.
inline std::vector<std::string> split_id3_texts(Fields fields, std::uint32_t encoding) {
    const bool is_utf16 = encoding == 1 || encoding == 2;
    std::vector<std::string> texts(1);
    while (!fields.rest.empty()) {
        const std::uint32_t unit = fields.word(is_utf16 ? 2 : 1);
        if (unit == 0) {
            texts.emplace_back();
        } else if (!is_utf16) {
            texts.back() += static_cast<char>(unit);
        } else if (unit == 0xFFFE) { // This is a byte order mark that was read the wrong way round.
            fields.is_big_endian = !fields.is_big_endian;
        } else if (unit >= 0xD800 && unit < 0xDC00) {
            append_utf8(texts.back(), 0x10000 + ((unit & 0x3FFU) << 10U | (fields.word(2) & 0x3FFU)));
        } else if (unit != 0xFEFF) {
            append_utf8(texts.back(), unit);
        }
    }
    return texts;
}

inline void read_id3_text(std::string_view id, Fields fields, std::vector<SoundTag>& tags) {
    const bool is_comment = id.starts_with("COM");
    const bool has_name = is_comment || id.starts_with("TXX");
    if (!is_comment && !id.starts_with('T')) {
        return;
    }
    const std::uint32_t encoding = fields.word(1);
    const std::vector<std::string> texts = split_id3_texts(fields.skip(is_comment ? 3 : 0), encoding);
    const std::string_view name =
        has_name && !texts[0].empty()
            ? texts[0]
            : translate_tag(id, id.size() == 3 ? &TagNames::id3_v22 : &TagNames::id3, &TagNames::comment, id);
    for (const std::string& text : std::span(texts).subspan(has_name ? 1 : 0)) {
        add_tag(tags, name, text);
    }
}

/// Calls `visit` with the id and the fields of each frame that is neither compressed nor encrypted.
template <class Visit>
void visit_id3_frames(Fields frames, std::uint32_t version, Visit visit) {
    const std::size_t width = version == 2 ? 3 : 4;
    while (frames.rest.size() > 2 * width && frames.rest[0] != '\0') {
        const std::string_view id = frames.text(width);
        const std::uint32_t size = frames.word(width);
        const std::uint32_t flags = version == 2 ? 0 : frames.word(2);
        const std::string_view stored = frames.text(version == 4 ? unpack_id3_size(size) : size);
        const auto has = [&](std::uint32_t in_v23, std::uint32_t in_v24) {
            return (flags & (version == 4 ? in_v24 : in_v23)) != 0;
        };
        if (!has(0xC0, 0x0C)) {
            const std::string body = has(0, 0x02) ? resynchronise(stored) : std::string(stored);
            const unsigned group_and_length = (has(0x20, 0x40) ? 1 : 0) + (has(0, 0x01) ? 4 : 0);
            visit(id, Fields{body, true}.skip(group_and_length));
        }
    }
}

inline SoundCue read_id3_chapter(Fields fields, std::uint32_t version, std::uint32_t rate) {
    fields.skip(fields.rest.find('\0') + 1);
    const std::uint64_t start = rescale(fields.word(), 1000, rate);
    const std::uint64_t end = rescale(fields.word(), 1000, rate);
    std::vector<SoundTag> tags;
    visit_id3_frames(fields.skip(8), version, [&](std::string_view id, Fields body) { read_id3_text(id, body, tags); });
    const auto title = std::ranges::find(tags, "TITLE", &SoundTag::name);
    return {start, std::max(start, end) - start, title != tags.end() ? title->value : ""};
}

/// Reads an ID3v2 tag. Its tags replace those of the same names in `sound`, and its chapters count if there are no
/// cues.
inline void read_id3(std::string_view bytes, SoundInfo& sound) {
    Fields header{bytes, true};
    const std::uint32_t version = header.skip(3).word(1);
    const std::uint32_t flags = header.skip(1).word(1);
    if (!bytes.starts_with("ID3") || version < 2 || version > 4) {
        return;
    }
    const std::string_view stored = header.text(unpack_id3_size(header.word()));
    const std::string body = (flags & 0x80U) != 0 && version < 4 ? resynchronise(stored) : std::string(stored);
    Fields frames{body, true};
    if ((flags & 0x40U) != 0) { // An extended header follows.
        const std::uint32_t size = frames.word();
        frames.skip(version == 4 ? unpack_id3_size(size) - 4 : size);
    }
    std::vector<SoundTag> tags;
    const bool has_cues = !sound.cues.empty();
    visit_id3_frames(frames, version, [&](std::string_view id, Fields fields) {
        if (id == "CHAP" && !has_cues) {
            sound.cues.push_back(read_id3_chapter(fields, version, sound.rate));
        }
        read_id3_text(id, fields, tags);
    });
    add_other_tags(tags, sound.tags);
    sound.tags = std::move(tags);
}

/// Reads the ID3v1 tag that a file may end with.
inline std::vector<SoundTag> read_old_id3(const File& file) {
    constexpr std::size_t size = 128;
    const std::string bytes = file.size >= size ? file.read(file.size - size, size) : "";
    Fields fields{bytes};
    std::vector<SoundTag> tags;
    if (fields.text(3) == "TAG") {
        for (const std::string_view name : {"TITLE", "ARTIST", "ALBUM", "DATE", "COMMENT"}) {
            const std::string_view text = fields.text(name == "DATE" ? 4 : 30);
            add_tag(tags, name, text.substr(0, text.find_last_not_of(' ') + 1));
        }
    }
    return tags;
}

} // namespace assetninja::formats::sound
