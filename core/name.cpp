#include "core/name.hpp"

#include "core/hash.hpp"

#include <array>
#include <deque>
#include <mutex>
#include <vector>

namespace assetninja {
namespace {

/// A set with open addressing, which takes a quarter less memory than the standard one.
class Shard {
public:
    const std::string* intern(std::string_view text, uint32_t hash) {
        const std::scoped_lock lock(mutex_);
        if (slots_.size() < 2 * (texts_.size() + 1)) {
            grow();
        }
        Slot& slot = find(hash, [&](const Slot& used) { return used.hash == hash && texts_[used.number - 1] == text; });
        if (slot.number == 0) {
            texts_.emplace_back(text);
            slot = {hash, static_cast<uint32_t>(texts_.size())};
        }
        return &texts_[slot.number - 1];
    }

private:
    struct Slot {
        uint32_t hash = 0;
        uint32_t number = 0; ///< The position of its text, counted from 1. A free slot has 0.
    };

    /// Returns the slot that `is_wanted` accepts, or else a free one.
    Slot& find(size_t place, const auto& is_wanted) {
        for (;; ++place) {
            if (Slot& slot = slots_[place & (slots_.size() - 1)]; slot.number == 0 || is_wanted(slot)) {
                return slot;
            }
        }
    }

    void grow() {
        std::vector<Slot> old(std::max<size_t>(16, 2 * slots_.size()));
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.number != 0) {
                find(slot.hash, [](const Slot&) { return false; }) = slot;
            }
        }
    }

    std::mutex mutex_;
    std::deque<std::string> texts_;
    std::vector<Slot> slots_;
};

} // namespace

const std::string Name::nothing;

Name::Name(std::string_view text) {
    static auto& shards = *new std::array<Shard, 64>; // never destroyed, since that would only take time
    if (!text.empty()) {
        const uint64_t hash = hash_bytes(text).low;
        text_ = shards[(hash >> 32U) % shards.size()].intern(text, static_cast<uint32_t>(hash));
    }
}

} // namespace assetninja
