// Follows a FlatBuffer's offsets through an Input. FlatBuffers' own readers need the whole buffer in memory, and trust
// it unless all of it has been verified.
#pragma once

#include "input.hpp"

#include <array>
#include <string>
#include <utility>

namespace assetninja::loading {

/// Places count from the buffer's start. A read that fails gives zeros, so a caller can ask once, at its end.
class FlatReader {
public:
    explicit FlatReader(std::shared_ptr<const Input> input) : input_(std::move(input)) {}

    const Input& input() const { return *input_; }

    void fail() { has_failed_ = true; }
    bool has_failed() const { return has_failed_; }
    bool take_failure() { return std::exchange(has_failed_, false); }

    template <class Number>
    Number number(std::uint64_t place) {
        std::array<std::byte, sizeof(Number)> bytes{};
        copy(place, bytes);
        return static_cast<Number>(little_endian(bytes));
    }

    /// Where the offset at `place` points.
    std::uint64_t follow(std::uint64_t place) { return place + number<std::uint32_t>(place); }

    /// The place of a table's field, which the schema numbers from 0 in its order. 0 if the table lacks it.
    std::uint64_t field(std::uint64_t table, unsigned index);
    std::uint64_t required_field(std::uint64_t table, unsigned index);

    /// The place of the first element and their number, of the vector that the offset at `place` points to.
    std::pair<std::uint64_t, std::uint32_t> vector(std::uint64_t place, std::size_t element_size);
    std::string string(std::uint64_t place);

private:
    // Look-ups jump about, so a larger block would mostly be copied in vain.
    static constexpr std::size_t block_size = 512;
    static constexpr std::size_t block_count = 1024;

    void copy(std::uint64_t place, std::span<std::byte> into);

    std::shared_ptr<const Input> input_;
    std::unique_ptr<std::byte[]> blocks_{new std::byte[block_size * block_count]}; ///< Untouched until it is needed.
    std::array<std::uint64_t, block_count> held_{}; ///< 1 more than the number of the block in each, or 0.
    bool has_failed_ = false;
};

} // namespace assetninja::loading
