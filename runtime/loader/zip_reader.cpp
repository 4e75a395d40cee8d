// The records are those of the ZIP format's application note, section 4.3.

#include "zip_reader.hpp"

#include <algorithm>
#include <array>
#include <optional>

#ifdef ASSETNINJA_HAS_ZLIB
#include <zlib.h>
#endif

namespace assetninja::loading {
namespace {

struct Record {
    std::uint32_t signature;
    std::size_t size; ///< Without the fields of variable length.

    bool starts(std::span<const std::byte> bytes) const {
        return bytes.size() >= size && little_endian(bytes.first(4)) == signature;
    }
};

constexpr Record local_header{0x04034b50, 30};
constexpr Record central_header{0x02014b50, 46};
constexpr Record end_record{0x06054b50, 22};
constexpr Record zip64_locator{0x07064b50, 20};
constexpr Record zip64_end_record{0x06064b50, 56};
constexpr std::uint64_t zip64_field = 1;
constexpr std::uint64_t encrypted_flag = 1;
constexpr std::uint64_t stored = 0;
constexpr std::uint64_t deflated = 8;

std::size_t u16(std::span<const std::byte> record, std::size_t offset) {
    return static_cast<std::size_t>(little_endian(record.subspan(offset, 2)));
}

std::uint64_t u32(std::span<const std::byte> record, std::size_t offset) {
    return little_endian(record.subspan(offset, 4));
}

std::uint64_t u64(std::span<const std::byte> record, std::size_t offset) {
    return little_endian(record.subspan(offset, 8));
}

struct Range {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

std::optional<Range> find_directory(const Input& input) {
    const std::uint64_t most = zip64_locator.size + end_record.size + UINT16_MAX; // a comment may follow
    const std::uint64_t size = std::min(most, input.size());
    Bytes bytes;
    if (!input.read(input.size() - size, size, bytes)) {
        return std::nullopt;
    }
    const std::span<const std::byte> tail(bytes);
    for (std::size_t place = tail.size(); place-- > 0;) {
        const auto end = tail.subspan(place);
        if (!end_record.starts(end) || end_record.size + u16(end, 20) != end.size()) {
            continue;
        }
        if (place >= zip64_locator.size) {
            const auto locator = tail.subspan(place - zip64_locator.size);
            std::array<std::byte, zip64_end_record.size> end64{};
            if (zip64_locator.starts(locator) && input.read(u64(locator, 8), end64) && zip64_end_record.starts(end64)) {
                return Range{u64(end64, 48), u64(end64, 40)};
            }
        }
        return Range{u32(end, 16), u32(end, 12)};
    }
    return std::nullopt;
}

/// Those of `numbers` that did not fit in 32 bits are in one of the `extra` fields, in that order.
void widen(std::span<const std::byte> extra, std::initializer_list<std::uint64_t*> numbers) {
    while (extra.size() >= 4 && u16(extra, 2) <= extra.size() - 4) {
        auto data = extra.subspan(4, u16(extra, 2));
        const bool is_zip64 = u16(extra, 0) == zip64_field;
        extra = extra.subspan(4 + data.size());
        for (std::uint64_t* number : numbers) {
            if (is_zip64 && *number == UINT32_MAX && data.size() >= 8) {
                *number = u64(data, 0);
                data = data.subspan(8);
            }
        }
    }
}

LoadError damaged_entry() {
    return {"its entry is damaged"};
}

#ifdef ASSETNINJA_HAS_ZLIB

Result<Bytes, LoadError> inflate_entry(const Bytes& packed, std::uint64_t size) {
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        return LoadError{"zlib cannot start"};
    }
    constexpr std::size_t largest_step = std::size_t{1} << 30U;
    Bytes plain;
    std::size_t taken = 0;
    std::size_t made = 0;
    int status = Z_OK;
    while (status == Z_OK && made <= size) {
        if (made == plain.size()) {
            // It grows with the real data, since `size` may be damaged. A spare byte shows an entry that is too long.
            const std::uint64_t guess = std::max<std::uint64_t>(2 * std::uint64_t{made}, 8 * packed.size());
            plain.resize(static_cast<std::size_t>(std::min(guess, size)) + 1);
        }
        const auto* next = reinterpret_cast<const Bytef*>(packed.data()) + taken;
        stream.next_in = const_cast<Bytef*>(next);
        stream.avail_in = static_cast<uInt>(std::min(packed.size() - taken, largest_step));
        stream.next_out = reinterpret_cast<Bytef*>(plain.data()) + made;
        stream.avail_out = static_cast<uInt>(std::min(plain.size() - made, largest_step));
        status = inflate(&stream, Z_NO_FLUSH);
        taken += static_cast<std::size_t>(stream.next_in - next);
        made = static_cast<std::size_t>(stream.next_out - reinterpret_cast<Bytef*>(plain.data()));
    }
    inflateEnd(&stream);
    if (status != Z_STREAM_END || made != size) {
        return damaged_entry();
    }
    plain.resize(made);
    return plain;
}

#else

Result<Bytes, LoadError> inflate_entry(const Bytes&, std::uint64_t) {
    return LoadError{"it is compressed, and this program was built without zlib"};
}

#endif

} // namespace

Result<std::shared_ptr<const ZipReader>, LoadError> ZipReader::open(std::shared_ptr<const Input> input) {
    const std::optional<Range> directory = find_directory(*input);
    if (!directory) {
        return LoadError{"this is not a pack, or it is cut short"};
    }
    auto reader = std::make_shared<ZipReader>();
    reader->input_ = std::move(input);
    if (!reader->input_->read(directory->offset, directory->size, reader->directory_) || !reader->list_entries()) {
        return LoadError{"this pack's list of entries is damaged"};
    }
    return std::shared_ptr<const ZipReader>(std::move(reader));
}

bool ZipReader::list_entries() {
    std::span<const std::byte> rest(directory_);
    entries_.reserve(rest.size() / central_header.size);
    while (central_header.starts(rest)) {
        const std::size_t name_size = u16(rest, 28);
        const std::size_t extra_size = u16(rest, 30);
        const std::size_t size = central_header.size + name_size + extra_size + u16(rest, 32);
        if (size > rest.size()) {
            break;
        }
        Entry entry{.size = u32(rest, 24),
                    .packed_size = u32(rest, 20),
                    .header = u32(rest, 42),
                    .flags = u16(rest, 8),
                    .method = u16(rest, 10)};
        widen(rest.subspan(central_header.size + name_size, extra_size),
              {&entry.size, &entry.packed_size, &entry.header});
        const auto* name = reinterpret_cast<const char*>(rest.data()) + central_header.size;
        entries_.emplace(std::string_view(name, name_size), entry);
        rest = rest.subspan(size);
    }
    return rest.empty();
}

Result<ZipReader::Packed, LoadError> ZipReader::locate(std::string_view name, std::uint64_t limit) const {
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        return LoadError{"the pack has no such entry"};
    }
    const Entry& entry = found->second;
    if ((entry.flags & encrypted_flag) != 0 || (entry.method != stored && entry.method != deflated)) {
        return LoadError{"its entry is encrypted, or neither stored nor deflated"};
    }
    std::array<std::byte, local_header.size> header{};
    if (!input_->read(entry.header, header) || !local_header.starts(header)) {
        return damaged_entry();
    }
    const std::uint64_t start = entry.header + local_header.size + u16(header, 26) + u16(header, 28);
    if (!input_->has(start, entry.packed_size) || entry.size > limit ||
        (entry.method == stored && entry.size != entry.packed_size)) {
        return damaged_entry();
    }
    return Packed{slice(input_, start, entry.packed_size), entry.size, entry.method == deflated};
}

Result<Bytes, LoadError> ZipReader::read(std::string_view name, std::uint64_t limit) const {
    const auto packed = locate(name, limit);
    if (!packed) {
        return packed.error();
    }
    Bytes bytes;
    if (!packed->input->read(0, packed->input->size(), bytes)) {
        return damaged_entry();
    }
    if (packed->is_deflated) {
        return inflate_entry(bytes, packed->size);
    }
    return bytes;
}

Result<std::shared_ptr<const Input>, LoadError> ZipReader::open_entry(std::string_view name,
                                                                      std::uint64_t limit) const {
    if (const auto packed = locate(name, limit); packed && !packed->is_deflated) {
        return packed->input;
    }
    auto bytes = read(name, limit);
    if (!bytes) {
        return bytes.error();
    }
    return own(std::move(*bytes));
}

} // namespace assetninja::loading
