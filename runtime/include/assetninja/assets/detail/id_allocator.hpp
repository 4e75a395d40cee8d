#pragma once

#include <assetninja/assets/asset_id.hpp>
#include <assetninja/assets/result.hpp>

#include <atomic>
#include <vector>

namespace assetninja::detail {

/// Hands out dense indices, and never the same id twice.
class IdAllocator {
public:
    explicit IdAllocator(std::uint32_t first_generation = next_first_generation())
        : first_generation_(first_generation) {}

    AnyId allocate() {
        if (free_.empty()) {
            require(entries_.size() < AnyId::no_index, "a store has run out of slots");
            free_.push_back(static_cast<std::uint32_t>(entries_.size()));
            entries_.push_back({first_generation_, false});
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        entries_[index].is_live = true;
        return {index, entries_[index].generation};
    }

    /// `id` must be live. An index that has used up its generations is retired.
    void free(AnyId id) {
        Entry& entry = entries_[id.index];
        entry.is_live = false;
        if (entry.generation != UINT32_MAX) {
            ++entry.generation;
            free_.push_back(id.index);
        }
    }

    bool is_live(AnyId id) const {
        return id.index < entries_.size() && entries_[id.index].is_live &&
               entries_[id.index].generation == id.generation;
    }

private:
    struct Entry {
        std::uint32_t generation;
        bool is_live;
    };

    /// Steps of the golden ratio start all stores far apart, so that an id from one finds nothing in another. Staying
    /// in the lower half leaves each index 2^31 generations.
    static std::uint32_t next_first_generation() {
        static std::atomic<std::uint32_t> stores{0};
        return (stores.fetch_add(1, std::memory_order_relaxed) + 1) * 0x9e3779b9U >> 1;
    }

    std::uint32_t first_generation_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> free_;
};

} // namespace assetninja::detail
