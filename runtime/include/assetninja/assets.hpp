// A store of assets that other threads can read without a copy.
//
// A store belongs to one thread at a time, as a standard container does. Handles and locks go anywhere. A pointer
// into the store lives until the store's next non-const call; a Locked<T> lives as long as you keep it.
#pragma once

#include <assetninja/assets/asset_key.hpp>
#include <assetninja/assets/detail/index_set.hpp>
#include <assetninja/assets/detail/ledger.hpp>
#include <assetninja/assets/detail/slot.hpp>
#include <assetninja/assets/detail/slot_range.hpp>
#include <assetninja/assets/errors.hpp>
#include <assetninja/assets/presence.hpp>

#include <span>
#include <vector>

namespace assetninja {

/// `T` needs only a move constructor, which must not throw. Its constructors and destructor may copy and drop handles
/// and locks, but must not call the store.
template <class T>
class Assets {
public:
    using Id = AssetId<T>;
    using Key = AssetKey<T>;

    Assets() = default;
    Assets(Assets&&) noexcept = default;
    Assets& operator=(Assets&&) noexcept = default;
    ~Assets() = default;

    // Storing

    /// The asset stays until the first update after its last handle has gone.
    [[nodiscard]] Handle<T> add(T asset) {
        Handle<T> added = reserve();
        store(added.id(), std::move(asset));
        return added;
    }

    /// Returns A handle to an empty slot, for an asset that is inserted later.
    [[nodiscard]] Handle<T> reserve() { return Handle<T>(ledger_.handle(open(std::nullopt))); }

    /// Fills a slot or replaces its asset, locked or not. An asset with a stable id stays until it is removed.
    Result<Id, InsertAssetError> insert(const Key& key, T asset) {
        if (!can_insert(key)) {
            return InsertAssetError::StaleId;
        }
        const Id known = resolve(key);
        const Id id = known ? known : open(key.stable_id);
        store(id, std::move(asset));
        return id;
    }

    /// Returns false for a stale id. A loader can ask before it does the work.
    bool can_insert(const Key& key) const { return key.stable_id || ledger_.is_live(key.id); }

    /// Works like get_mut, but first inserts `make()` if the asset is missing. The error Missing then means that the id
    /// is stale.
    template <class Make>
    Result<T&, MutableAssetError> get_or_insert_with(const Key& key, Make&& make) {
        if (contains(key)) {
            return get_mut(key);
        }
        if (can_insert(key)) {
            if (const auto id = insert(key, std::forward<Make>(make)())) {
                return *slots_[id->index].get_mut();
            }
        }
        return MutableAssetError::Missing;
    }

    /// Empties the slot. While it has handles, insert can fill it again.
    AssetPresence<T> remove(const Key& key, SourceLine where = SourceLine::current()) {
        const Id id = resolve(key);
        AssetPresence<T> removed;
        if (Slot* slot = find(id)) {
            if (T* asset = slot->get_mut()) {
                removed.asset.emplace(std::move(*asset));
            } else {
                removed.lock = Locked<T>(slot->lock().share("remove", where));
            }
        }
        if (ledger_.is_live(id)) {
            discard(id);
        }
        return removed;
    }

    // Reading

    /// Returns the asset, locked or not, or null if it is missing.
    const T* get(const Key& key) const { return get(resolve(key)); }

    /// This overload has no branch for stable ids, so that it is small enough for every compiler to inline. The id
    /// comes by reference because Clang then loads its halves, and does not shift them apart.
    const T* get(const Id& id) const {
        if (id.index >= slots_.size()) [[unlikely]] {
            return nullptr;
        }
        return slots_[id.index].get(id.generation);
    }
    const T* get(const Handle<T>& held) const { return get(held.id()); }

    bool contains(const Key& key) const { return get(key) != nullptr; }
    bool is_locked(const Key& key) const { return contains(key) && slots_[resolve(key).index].is_locked(); }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    /// Returns A handle to a slot, filled or not. Returns null if the id is stale or the stable id unknown.
    Handle<T> handle(const Key& key) {
        const Id id = resolve(key);
        return ledger_.is_live(id) ? Handle<T>(ledger_.handle(id)) : Handle<T>();
    }

    /// Returns A range of the assets' ids.
    auto ids() const {
        return detail::SlotRange(slots_, [this](std::uint32_t index) { return id_at(index); });
    }

    /// Returns A range of pairs of an id and a `const T&`.
    auto items() const {
        return detail::SlotRange(
            slots_, [this](std::uint32_t index) { return std::pair<Id, const T&>(id_at(index), *get(id_at(index))); });
    }

    // Editing. Each asset that is handed out counts as modified.

    /// This is the usual way to edit. While another holder exists it leaves them the old asset and edits a copy; if the
    /// type is not clonable, that is the error Locked.
    Result<T&, MutableAssetError> get_mut_or_clone(const Key& key) {
        if (Slot* slot = find(resolve(key)); slot && !slot->try_unlock()) {
            if constexpr (clonable<T>) {
                slot->store(T(*get(key)));
            }
        }
        return get_mut(key);
    }

    /// Returns the asset for editing. It never copies or unlocks, so a locked asset gives the error Locked.
    Result<T&, MutableAssetError> get_mut(const Key& key) {
        const Id id = resolve(key);
        if (!find(id)) {
            return MutableAssetError::Missing;
        }
        if (T* asset = edit(id)) {
            return *asset;
        }
        return MutableAssetError::Locked;
    }

    /// Returns A range of pairs of an id and an AssetPresenceMut<T>. Locked assets are in it too, as locks.
    auto items_mut(SourceLine where = SourceLine::current()) {
        return detail::SlotRange(slots_, [this, where](std::uint32_t index) {
            const Id id = id_at(index);
            T* asset = edit(id);
            return std::pair(id, AssetPresenceMut<T>{asset, asset ? Locked<T>() : lock(id, "items_mut", where)});
        });
    }

    // Locking. None of it is a modification.

    /// Shares the asset, read-only, without copying it. The result is empty if it is missing.
    [[nodiscard]] Locked<T> lock(const Key& key, std::string_view label = {},
                                 SourceLine where = SourceLine::current()) {
        const Id id = resolve(key);
        Slot* slot = find(id);
        if (!slot) {
            return {};
        }
        if (!slot->is_locked()) {
            locked_.insert(id.index);
        }
        return Locked<T>(slot->lock().share(label, where));
    }

    /// Succeeds if the asset has no holder, whether or not it was locked.
    UnlockResult try_unlock(const Key& key) {
        Slot* slot = find(resolve(key));
        if (!slot) {
            return UnlockAssetError::Missing;
        }
        return slot->try_unlock() ? UnlockResult() : UnlockResult(slot->lock());
    }

    /// Unlocks each asset that has no holder left. It visits only assets that have been locked.
    void unlock_assets() {
        locked_.erase_if([this](std::uint32_t index) { return slots_[index].try_unlock(); });
    }

    /// Returns A lock for a renderer to upload from. HandOff::Move also empties the slot, but without an event: the
    /// asset lives on in the renderer, which still gets Modified when it is replaced and Removed when it goes.
    [[nodiscard]] Locked<T> hand_off(const Key& key, HandOff mode, SourceLine where = SourceLine::current()) {
        Locked<T> upload = lock(key, "hand_off", where);
        if (upload && mode == HandOff::Move) {
            clear(resolve(key));
        }
        return upload;
    }

    // Once a frame

    /// Removes unused assets, unlocks assets, and publishes the frame's events.
    void update() {
        remove_unused();
        unlock_assets();
        ledger_.publish(events_);
    }

    /// Removes the assets whose last handle has gone, then those that only they kept. Returns whether any asset had
    /// lost its last handle.
    bool remove_unused() {
        bool any = false;
        while (ledger_.settle_drops([this](AnyId id) { discard(Id(id)); })) {
            any = true;
        }
        return any;
    }

    /// Returns what happened between the last two updates, in order. The span lives until the next update.
    std::span<const AssetEvent<T>> events() const { return events_; }

private:
    using Slot = detail::Slot<T>;

    Id resolve(const Key& key) const { return key.stable_id ? Id(ledger_.find(*key.stable_id)) : key.id; }
    Id id_at(std::uint32_t index) const { return {index, slots_[index].generation()}; }

    /// Returns null unless the slot holds that id's asset.
    Slot* find(Id id) { return get(id) ? &slots_[id.index] : nullptr; }

    Id open(std::optional<StableId> stable_id) {
        const Id id(ledger_.open(stable_id));
        if (id.index == slots_.size()) {
            slots_.emplace_back();
        }
        slots_[id.index].reuse(id.generation);
        return id;
    }

    void store(Id id, T&& asset) {
        const bool is_new = slots_[id.index].is_empty();
        slots_[id.index].store(std::move(asset));
        size_ += is_new ? 1 : 0;
        ledger_.note_stored(id);
    }

    T* edit(Id id) {
        T* asset = slots_[id.index].get_mut();
        if (asset) {
            ledger_.note_modified(id);
        }
        return asset;
    }

    void clear(Id id) {
        if (Slot* slot = find(id)) {
            slot->clear();
            --size_;
        }
    }

    void discard(Id id) {
        clear(id);
        ledger_.note_removed(id);
    }

    std::vector<Slot> slots_;
    std::size_t size_ = 0;
    detail::IndexSet locked_; ///< Each slot that `lock` has locked, until unlock_assets finds it without a holder.
    detail::Ledger ledger_;
    std::vector<AssetEvent<T>> events_;
};

} // namespace assetninja
