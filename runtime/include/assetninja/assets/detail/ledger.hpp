#pragma once

#include <assetninja/assets/asset_event.hpp>
#include <assetninja/assets/detail/drop_queue.hpp>
#include <assetninja/assets/detail/id_allocator.hpp>
#include <assetninja/assets/handle.hpp>

#include <unordered_map>

namespace assetninja::detail {

/// The part of a store that does not depend on the asset's type: which ids are live, what keeps them so, and the
/// events of this frame. An id is live while it has a handle, or has a stable id and an asset.
class Ledger {
public:
    bool is_live(AnyId id) const { return ids_.is_live(id); }

    /// Returns null if no slot has that stable id.
    AnyId find(StableId stable_id) const {
        const auto found = stable_ids_.find(stable_id);
        return found == stable_ids_.end() ? AnyId{} : found->second;
    }

    /// Returns A new id. The caller must give it a handle, or an asset if it has a stable id.
    AnyId open(std::optional<StableId> stable_id) {
        const AnyId id = ids_.allocate();
        if (id.index == records_.size()) {
            records_.emplace_back();
        }
        records_[id.index].stable_id = stable_id;
        if (stable_id) {
            stable_ids_.emplace(*stable_id, id);
        }
        return id;
    }

    /// Returns a handle to the same asset whose copies are counted apart. Together they count as one copy of `handle`.
    static AnyHandle count_apart(AnyHandle handle) {
        const AnyId id = handle.id();
        return {id, std::make_shared<const AnyHandle>(std::move(handle))};
    }

    // The ids that the following take must be live.

    AnyHandle handle(AnyId id) {
        Record& record = records_[id.index];
        auto claim = record.claim.lock();
        if (!claim) {
            record.claim = claim = std::make_shared<const Claim>(id, dropped_);
            ++record.claims;
        }
        return {id, std::move(claim)};
    }

    void note_stored(AnyId id) {
        if (std::exchange(records_[id.index].is_announced, true)) {
            note_modified(id);
        } else {
            announce(AssetEventKind::Added, id);
        }
    }

    void note_modified(AnyId id) {
        if (!std::exchange(records_[id.index].is_modified, true)) {
            announce(AssetEventKind::Modified, id);
        }
    }

    void note_removed(AnyId id) {
        Record& record = records_[id.index];
        record.is_modified = false;
        if (std::exchange(record.is_announced, false)) {
            announce(AssetEventKind::Removed, id);
        }
        if (record.claims == 0) {
            close(id);
        }
    }

    /// Takes note of the handles that have gone, and calls `remove(id)` for each id that nothing else keeps live.
    /// Returns whether any handle had gone.
    template <class Remove>
    bool settle_drops(Remove remove) {
        const std::vector<AnyId> dropped = dropped_->take();
        for (const AnyId id : dropped) {
            Record& record = records_[id.index];
            if (--record.claims == 0) {
                announce(AssetEventKind::Unused, id);
                if (!record.stable_id || !record.is_announced) {
                    remove(id);
                }
            }
        }
        return !dropped.empty();
    }

    /// Ends the frame: its events replace those in `published`.
    template <class T>
    void publish(std::vector<AssetEvent<T>>& published) {
        published.clear();
        for (const AnyEvent& event : pending_) {
            records_[event.id.index].is_modified = false;
            published.push_back({event.kind, AssetId<T>(event.id), event.stable_id});
        }
        pending_.clear();
    }

private:
    struct Record {
        std::weak_ptr<const Claim> claim;
        std::optional<StableId> stable_id;
        /// It counts the claims that are not settled yet, since a new handle can be taken while the last one is queued.
        std::uint32_t claims = 0;
        bool is_announced = false; ///< It is true between Added and Removed, even if a hand-off has emptied the slot.
        bool is_modified = false;  ///< A Modified event is pending.
    };

    void announce(AssetEventKind kind, AnyId id) { pending_.push_back({kind, id, records_[id.index].stable_id}); }

    void close(AnyId id) {
        if (const auto stable_id = std::exchange(records_[id.index], {}).stable_id) {
            stable_ids_.erase(*stable_id);
        }
        ids_.free(id);
    }

    IdAllocator ids_;
    std::vector<Record> records_;
    std::unordered_map<StableId, AnyId> stable_ids_;
    std::shared_ptr<DropQueue> dropped_ = std::make_shared<DropQueue>();
    std::vector<AnyEvent> pending_;
};

} // namespace assetninja::detail
