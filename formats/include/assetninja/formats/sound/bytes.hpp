// How the parsers of sound files get at bytes. The audio builder and the readers share these parsers, which throw
// nothing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace assetninja::formats::sound {

/// No chunk, block or packet of tags and markers may be larger than this.
inline constexpr std::uint64_t max_metadata_size = 64U << 20U;
inline constexpr std::string_view metadata_fault = "the file has more than 64 MiB of tags or markers in one place";
inline constexpr std::string_view cut_short_fault = "the file is cut short";

/// A file that need not be in memory.
struct File {
    std::uint64_t size = 0;
    std::function<std::string(std::uint64_t offset, std::size_t count)> read_inside;

    /// Returns fewer bytes than `count` where the file ends.
    std::string read(std::uint64_t offset, std::uint64_t count) const {
        return offset < size ? read_inside(offset, static_cast<std::size_t>(std::min(count, size - offset))) : "";
    }

    /// Returns a part as a file of its own.
    File part(std::uint64_t start, std::uint64_t count) const {
        return {start < size ? std::min(count, size - start) : 0,
                [read = read_inside, start](std::uint64_t offset, std::size_t n) { return read(start + offset, n); }};
    }
};

/// Takes one field after another. Past the end, numbers are 0 and texts are empty.
struct Fields {
    std::string_view rest;
    bool is_big_endian = false;

    std::string_view text(std::uint64_t size) {
        const std::string_view taken =
            rest.substr(0, static_cast<std::size_t>(std::min<std::uint64_t>(size, rest.size())));
        rest.remove_prefix(taken.size());
        return taken;
    }

    Fields& skip(std::uint64_t size) {
        text(size);
        return *this;
    }

    std::uint64_t number(std::size_t size) {
        const std::string_view bytes = text(size);
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            value = value << 8U | static_cast<unsigned char>(bytes[is_big_endian ? i : bytes.size() - 1 - i]);
        }
        return bytes.size() == size ? value : 0;
    }

    std::uint32_t word(std::size_t size = 4) { return static_cast<std::uint32_t>(number(size)); }
};

} // namespace assetninja::formats::sound
