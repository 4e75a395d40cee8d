// Lists the chunks of a WAV or AIFF file.
#pragma once

#include <assetninja/formats/sound/bytes.hpp>

#include <vector>

namespace assetninja::formats::sound {

struct Chunk {
    std::string id;
    std::uint64_t offset = 0; ///< The body starts here.
    std::uint64_t size = 0;   ///< This is what the header says, so it may reach past the file's end.

    std::uint64_t end() const { return offset + size; }
    bool has_samples() const { return id == "data" || id == "SSND"; }
};

struct ChunkList {
    bool is_aiff = false;
    bool is_big_endian = false;
    std::uint64_t stated_size = 0; ///< The header says that the whole file has this size.
    std::vector<Chunk> chunks;     ///< The list ends where the bytes no longer look like a chunk.

    const Chunk* find(std::string_view id) const {
        const auto found = std::ranges::find(chunks, id, &Chunk::id);
        return found != chunks.end() ? &*found : nullptr;
    }
};

inline bool has_chunks(std::string_view start) {
    const std::string_view id = start.substr(0, 4);
    return id == "RIFF" || id == "RIFX" || id == "RF64" || id == "FORM";
}

inline ChunkList list_chunks(const File& file) {
    constexpr std::size_t most_chunks = 65536;
    const std::string start = file.read(0, 36);
    ChunkList list;
    list.is_aiff = start.starts_with("FORM");
    list.is_big_endian = list.is_aiff || start.starts_with("RIFX");
    const bool is_wide = start.starts_with("RF64"); // Its two large sizes are in its first chunk.
    Fields sizes = Fields{start, list.is_big_endian}.skip(is_wide ? 20 : 4);
    const auto take_size = [&] { return std::min(sizes.number(is_wide ? 8 : 4), std::uint64_t{1} << 60U); };
    list.stated_size = take_size() + 8;
    const std::uint64_t wide_data_size = take_size();

    const auto is_chunk = [&](std::uint64_t offset) {
        const std::string header = file.read(offset, 8);
        return header.size() == 8 &&
               std::ranges::all_of(header.substr(0, 4), [](char c) { return c >= ' ' && c <= '~'; });
    };
    for (std::uint64_t offset = 12; is_chunk(offset) && list.chunks.size() < most_chunks;) {
        const std::string header = file.read(offset, 8);
        Fields fields{header, list.is_big_endian};
        Chunk chunk{std::string(fields.text(4)), offset + 8, fields.word()};
        if (is_wide && chunk.has_samples()) {
            chunk.size = wide_data_size;
        }
        // Not all programs pad a chunk of odd size.
        const bool is_padded = chunk.size % 2 != 0 && (!is_chunk(chunk.end()) || file.read(chunk.end(), 1) == " ");
        offset = chunk.end() + (is_padded ? 1 : 0);
        list.chunks.push_back(std::move(chunk));
    }
    return list;
}

} // namespace assetninja::formats::sound
