// Finds the links of an Ogg file and reads their headers. A link is a whole sound, and most files have just one.
#pragma once

#include <assetninja/formats/sound/comments.hpp>

namespace assetninja::formats::sound {

struct OggPage {
    std::uint64_t offset = 0;
    std::uint64_t body = 0;
    std::uint64_t end = 0;
    bool is_first = false;
    bool is_last = false;
    std::uint64_t granule = 0; ///< It counts the frames so far. All its bits are set if no packet ends on the page.
    std::uint32_t stream = 0;
    std::string segment_sizes;
};

/// Returns the first whole page from `offset` on. Taggers leave other bytes after a link.
inline std::optional<OggPage> find_ogg_page(const File& file, std::uint64_t offset) {
    constexpr std::size_t fixed_size = 27;
    constexpr std::string_view mark("OggS\0", 5);
    std::string header;
    while (!(header = file.read(offset, fixed_size + 255)).starts_with(mark)) {
        if (header.size() < fixed_size) {
            return std::nullopt;
        }
        offset += std::min(header.find(mark), header.size() - mark.size());
    }
    Fields fields{header};
    const std::uint32_t flags = fields.skip(mark.size()).word(1);
    OggPage page;
    page.offset = offset;
    page.is_first = (flags & 2U) != 0;
    page.is_last = (flags & 4U) != 0;
    page.granule = fields.number(8);
    page.stream = fields.word();
    const std::uint32_t segments = fields.skip(8).word(1);
    page.segment_sizes = fields.text(segments);
    page.body = page.end = offset + fixed_size + segments;
    for (const unsigned char size : page.segment_sizes) {
        page.end += size;
    }
    return page.end <= file.size ? std::optional(std::move(page)) : std::nullopt;
}

class OggLink {
public:
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    SoundInfo sound; ///< Its rate is 0 if the link has neither Vorbis nor Opus.
    bool has_ended = false;

    /// Takes the link's next page. Returns false if the comments are too large.
    bool add(const File& file, const OggPage& page) {
        end = page.end;
        if (page.is_first && sound.rate == 0) {
            stream_ = page.stream;
            read_format(file.read(page.body, 16));
        } else if (page.stream == stream_) {
            has_ended = page.is_last;
            if (page.granule <= max_position) {
                sound.frames = std::max(page.granule, lead_in_) - lead_in_;
            }
            if (!has_comments_) {
                gather_comments(file, page);
            }
        }
        return comments_.size() <= max_metadata_size;
    }

private:
    void read_format(std::string_view packet) {
        Fields fields{packet};
        if (packet.starts_with("\1vorbis")) {
            sound.codec = SoundCodec::vorbis;
            sound.channels = fields.skip(11).word(1);
            sound.rate = fields.word();
        } else if (packet.starts_with("OpusHead")) {
            sound.codec = SoundCodec::opus;
            sound.channels = fields.skip(9).word(1);
            sound.rate = opus_rate;
            lead_in_ = fields.word(2);
        }
    }

    /// The comments are a stream's second packet, which starts on its second page.
    void gather_comments(const File& file, const OggPage& page) {
        const std::size_t last = page.segment_sizes.find_first_not_of('\xFF');
        has_comments_ = last != std::string::npos;
        comments_ +=
            file.read(page.body, has_comments_ ? 255 * last + static_cast<unsigned char>(page.segment_sizes[last])
                                               : page.end - page.body);
        if (has_comments_) {
            read_comments(Fields{comments_}.skip(sound.codec == SoundCodec::opus ? 8 : 7).rest, sound.tags);
            take_markers_from_tags(sound);
            comments_ = std::string();
        }
    }

    std::uint32_t stream_ = 0; ///< Other streams, such as a video, may lie between this one's pages.
    std::uint64_t lead_in_ = 0;
    std::string comments_;
    bool has_comments_ = false;
};

/// Fills `links`, and returns the fault if there is one. Checksums are left to the decoder.
inline std::string_view list_ogg_links(const File& file, std::vector<OggLink>& links) {
    constexpr std::size_t most_links = 4096;
    bool is_at_start = false;
    for (auto page = find_ogg_page(file, 0); page; page = find_ogg_page(file, page->end)) {
        if (links.empty() || (page->is_first && !is_at_start)) {
            links.emplace_back().start = page->offset;
        }
        is_at_start = page->is_first;
        if (links.size() > most_links) {
            return "the Ogg file is a chain of more than 4096 sounds";
        }
        if (!links.back().add(file, *page)) {
            return metadata_fault;
        }
    }
    if (std::ranges::any_of(links,
                            [](const OggLink& link) { return link.sound.rate == 0 || link.sound.channels == 0; })) {
        return "the Ogg file holds neither Vorbis nor Opus";
    }
    return !links.empty() && links.back().has_ended ? "" : cut_short_fault;
}

} // namespace assetninja::formats::sound
