#pragma once

#include <assetninja/assets/any_asset.hpp>
#include <assetninja/assets/asset_event.hpp>
#include <assetninja/assets/asset_key.hpp>
#include <assetninja/assets/errors.hpp>
#include <assetninja/assets/presence.hpp>

#include <functional>
#include <string_view>
#include <vector>

namespace assetninja {

/// A store as editors and scripts see it. Each function has the contract of its namesake in Assets<T>.
class AnyAssets {
public:
    virtual ~AnyAssets() = default;

    virtual std::string_view type_name() const = 0;
    virtual AssetType type() const = 0;

    virtual Result<AnyHandle, InsertAssetError> add(AnyAsset asset) = 0;
    [[nodiscard]] virtual AnyHandle reserve() = 0;
    virtual Result<AnyId, InsertAssetError> insert(const AnyKey& key, AnyAsset asset) = 0;
    virtual bool can_insert(const AnyKey& key) const = 0;

    /// If `make` gives another type, the asset stays Missing.
    virtual Result<AnyPointer, MutableAssetError> get_or_insert_with(const AnyKey& key,
                                                                     const std::function<AnyAsset()>& make) = 0;
    virtual AnyPresence remove(const AnyKey& key, SourceLine where = SourceLine::current()) = 0;

    virtual AnyConstPointer get(const AnyKey& key) const = 0;
    bool contains(const AnyKey& key) const { return static_cast<bool>(get(key)); }
    virtual bool is_locked(const AnyKey& key) const = 0;
    virtual std::size_t size() const = 0;
    bool empty() const { return size() == 0; }
    virtual AnyHandle handle(const AnyKey& key) = 0;
    virtual std::vector<AnyId> ids() const = 0;

    /// Returns a copy of the asset. The result is empty if the asset is missing, or its type is not `clonable`.
    virtual AnyAsset clone(const AnyKey& key) const = 0;

    /// Returns whether anyone but the store holds a lock on the asset. If nobody does, it is unlocked.
    virtual bool has_holders(const AnyKey& key) = 0;

    virtual Result<AnyPointer, MutableAssetError> get_mut_or_clone(const AnyKey& key) = 0;
    virtual Result<AnyPointer, MutableAssetError> get_mut(const AnyKey& key) = 0;

    /// Calls `visit` with what items_mut yields.
    virtual void for_each_mut(const std::function<void(AnyId, const AnyPresenceMut&)>& visit,
                              SourceLine where = SourceLine::current()) = 0;

    [[nodiscard]] virtual AnyLocked lock(const AnyKey& key, std::string_view label = {},
                                         SourceLine where = SourceLine::current()) = 0;
    virtual UnlockResult try_unlock(const AnyKey& key) = 0;
    virtual void unlock_assets() = 0;
    [[nodiscard]] virtual AnyLocked hand_off(const AnyKey& key, HandOff mode,
                                             SourceLine where = SourceLine::current()) = 0;

    virtual void update() = 0;
    virtual bool remove_unused() = 0;
    virtual std::vector<AnyEvent> events() const = 0;
};

} // namespace assetninja
