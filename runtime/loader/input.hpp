// Bytes that are read on demand: of a file, of memory, or a part of either.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace assetninja::loading {

using Bytes = std::vector<std::byte>;

/// Any number of threads may read one at once.
class Input {
public:
    explicit Input(std::uint64_t size) : size_(size) {}
    virtual ~Input() = default;

    std::uint64_t size() const { return size_; }
    bool has(std::uint64_t offset, std::uint64_t count) const { return offset <= size_ && count <= size_ - offset; }

    /// False if the bytes lie outside it, or are no longer there.
    bool read(std::uint64_t offset, std::span<std::byte> into) const {
        return has(offset, into.size()) && (into.empty() || read_inside(offset, into));
    }

    /// The same, but it makes the room, and only for bytes that exist.
    bool read(std::uint64_t offset, std::uint64_t count, Bytes& into) const;

    /// False if a read may give other bytes than it did at first, as when a file has been written over.
    virtual bool is_intact() const { return true; }

private:
    virtual bool read_inside(std::uint64_t offset, std::span<std::byte> into) const = 0;

    std::uint64_t size_;
};

std::shared_ptr<const Input> borrow(std::span<const std::byte> bytes);
std::shared_ptr<const Input> own(Bytes bytes);

/// `whole` must have that range.
std::shared_ptr<const Input> slice(std::shared_ptr<const Input> whole, std::uint64_t offset, std::uint64_t size);

/// Of at most 8 bytes.
inline std::uint64_t little_endian(std::span<const std::byte> bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        number |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    }
    return number;
}

} // namespace assetninja::loading
