#include "flat_reader.hpp"

#include <algorithm>
#include <cstring>

namespace assetninja::loading {

std::uint64_t FlatReader::field(std::uint64_t table, unsigned index) {
    // A vtable has its own size, its table's size, and then each field's offset.
    const std::uint64_t vtable = table - static_cast<std::uint64_t>(std::int64_t{number<std::int32_t>(table)});
    const unsigned entry = 4 + 2 * index;
    const std::uint16_t offset = entry < number<std::uint16_t>(vtable) ? number<std::uint16_t>(vtable + entry) : 0;
    return offset == 0 ? 0 : table + offset;
}

std::uint64_t FlatReader::required_field(std::uint64_t table, unsigned index) {
    const std::uint64_t place = field(table, index);
    has_failed_ |= place == 0;
    return place;
}

std::pair<std::uint64_t, std::uint32_t> FlatReader::vector(std::uint64_t place, std::size_t element_size) {
    const std::uint64_t head = follow(place);
    const auto size = number<std::uint32_t>(head);
    has_failed_ |= !input_->has(head + 4, std::uint64_t{size} * element_size);
    return {head + 4, has_failed_ ? 0 : size};
}

std::string FlatReader::string(std::uint64_t place) {
    const auto [start, size] = vector(place, 1);
    std::string text(size, '\0');
    copy(start, std::as_writable_bytes(std::span(text)));
    has_failed_ |= number<std::uint8_t>(start + size) != 0;
    return text;
}

void FlatReader::copy(std::uint64_t place, std::span<std::byte> into) {
    has_failed_ |= !input_->has(place, into.size());
    while (!into.empty() && !has_failed_) {
        const std::uint64_t block = place / block_size;
        const std::size_t slot = block % block_count;
        std::byte* const bytes = blocks_.get() + slot * block_size;
        if (held_[slot] != block + 1) {
            const std::uint64_t start = block * block_size;
            const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(block_size, input_->size() - start));
            has_failed_ = !input_->read(start, {bytes, size});
            held_[slot] = has_failed_ ? 0 : block + 1;
            continue;
        }
        const std::size_t skipped = place % block_size;
        const std::size_t count = std::min(into.size(), block_size - skipped);
        std::memcpy(into.data(), bytes + skipped, count);
        place += count;
        into = into.subspan(count);
    }
}

} // namespace assetninja::loading
