// Finds and counts the frames of an MP3 file, which has no header that could be trusted to give its length.
//
// MPEG's frames are called packets here, since a frame is elsewhere one sample of each channel.
#pragma once

#include <assetninja/formats/sound/comments.hpp>
#include <assetninja/formats/sound/id3.hpp>

namespace assetninja::formats::sound {

struct Mp3Packet {
    std::uint32_t size = 0;
    std::uint32_t rate = 0;
    std::uint32_t channels = 0;
    std::uint32_t frames = 0;
    std::uint32_t side_size = 0; ///< This many bytes come between the header and the samples of layer III.
};

inline std::optional<Mp3Packet> read_mp3_packet(const File& file, std::uint64_t offset) {
    const std::string bytes = file.read(offset, 4);
    const std::uint32_t header = Fields{bytes, true}.word();
    const std::uint32_t version = header >> 19U & 3U; // MPEG-1 is 3, MPEG-2 is 2, and MPEG-2.5 is 0.
    const std::uint32_t layer = 4 - (header >> 17U & 3U);
    const std::uint32_t bit_rate = header >> 12U & 15U;
    const std::uint32_t rate = header >> 10U & 3U;
    if (header >> 21U != 0x7FF || version == 1 || layer == 4 || bit_rate == 0 || bit_rate == 15 || rate == 3) {
        return std::nullopt;
    }
    // The rows are for layers I to III of MPEG-1, and then for layer I and the other layers of the later versions.
    static constexpr std::array<std::array<std::uint32_t, 14>, 5> kilobits{{
        {32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
        {32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
        {32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
        {32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
        {8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
    }};
    const bool is_mpeg1 = version == 3;
    const bool is_mono = (header >> 6U & 3U) == 3;
    Mp3Packet packet;
    packet.rate = std::array{44100U, 48000U, 32000U}[rate] / (is_mpeg1 ? 1 : 4 - version);
    packet.channels = is_mono ? 1 : 2;
    packet.frames = layer == 1 ? 384 : layer == 3 && !is_mpeg1 ? 576 : 1152;
    packet.side_size = is_mpeg1 != is_mono ? (is_mpeg1 ? 32 : 9) : 17;
    const std::uint32_t unit = layer == 1 ? 4 : 1;
    const std::uint32_t bytes_a_second = 125 * kilobits[is_mpeg1 ? layer - 1 : layer == 1 ? 3 : 4][bit_rate - 1];
    packet.size = (packet.frames / unit * bytes_a_second / packet.rate + (header >> 9U & 1U)) * unit;
    return offset + packet.size <= file.size ? std::optional(packet) : std::nullopt;
}

/// Returns where the next run of packets starts, if it does so soon. Other bytes often look like a single packet.
inline std::optional<std::uint64_t> find_mp3_packets(const File& file, std::uint64_t from) {
    constexpr std::uint64_t most_skipped = 1U << 20U;
    constexpr int enough = 4;
    const std::string bytes = file.read(from, read_mp3_packet(file, from) ? 4096 : most_skipped);
    for (std::size_t i = bytes.find('\xFF'); i != std::string::npos; i = bytes.find('\xFF', i + 1)) {
        int count = 0;
        std::uint64_t offset = from + i;
        for (std::optional<Mp3Packet> packet; count < enough && (packet = read_mp3_packet(file, offset)); ++count) {
            offset += packet->size;
        }
        if (count == enough || (count > 0 && i == 0 && (offset == file.size || file.read(offset, 3) == "TAG"))) {
            return from + i;
        }
    }
    return std::nullopt;
}

/// What encoders write into a first packet that has no sound.
struct Mp3Summary {
    std::uint32_t packets = 0;
    std::uint32_t added_frames = 0; ///< The encoder has put this much silence at the two ends together.
};

inline std::optional<Mp3Summary> read_mp3_summary(const File& file, std::uint64_t offset, const Mp3Packet& packet) {
    const std::string bytes = file.read(offset, packet.size);
    Fields fields{bytes, true};
    if (const std::string_view mark = fields.skip(4 + packet.side_size).text(4); mark != "Xing" && mark != "Info") {
        return std::nullopt;
    }
    const std::uint32_t flags = fields.word();
    const std::uint32_t packets = (flags & 1U) != 0 ? fields.word() : 0;
    fields.skip(((flags & 2U) != 0 ? 4 : 0) + ((flags & 4U) != 0 ? 100 : 0) + ((flags & 8U) != 0 ? 4 : 0));
    const bool names_encoder = fields.word(1) != 0;
    const std::uint32_t added = names_encoder ? fields.skip(20).word(3) : 0;
    return Mp3Summary{packets, (added >> 12U) + (added & 0xFFFU)};
}

struct Mp3Stream {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    SoundInfo sound;
    std::string_view fault;
};

/// Returns nothing if this is not MP3.
inline std::optional<Mp3Stream> read_mp3(const File& file) {
    const std::uint64_t tag_size = measure_id3(file);
    const std::optional<std::uint64_t> start = find_mp3_packets(file, tag_size);
    const std::optional<Mp3Packet> first = start ? read_mp3_packet(file, *start) : std::nullopt;
    if (!start || !first) {
        return std::nullopt;
    }
    const std::optional<Mp3Summary> summary = read_mp3_summary(file, *start, *first);
    Mp3Stream stream{*start, *start + (summary ? first->size : 0), {}, {}};
    SoundInfo& sound = stream.sound;
    sound.codec = SoundCodec::mp3;
    sound.rate = first->rate;
    std::uint64_t packets = 0;
    for (std::optional<std::uint64_t> offset = stream.end; offset;) {
        if (const std::optional<Mp3Packet> packet = read_mp3_packet(file, *offset)) {
            ++packets;
            sound.channels = std::max(sound.channels, packet->channels);
            sound.frames += rescale(packet->frames, packet->rate, sound.rate);
            offset = stream.end = *offset + packet->size;
        } else {
            offset = find_mp3_packets(file, *offset + measure_id3(file.part(*offset, file.size)));
        }
    }
    const Mp3Summary stated = summary.value_or(Mp3Summary{});
    sound.frames -= std::min<std::uint64_t>(sound.frames, stated.added_frames);
    // Some encoders count the summary itself.
    stream.fault = packets == 0 || packets + 1 < stated.packets ? cut_short_fault
                   : tag_size > max_metadata_size               ? metadata_fault
                                                                : "";
    if (stream.fault.empty()) {
        sound.tags = read_old_id3(file);
        read_id3(file.read(0, tag_size), sound);
        take_markers_from_tags(sound);
    }
    return stream;
}

} // namespace assetninja::formats::sound
