#pragma once

#include <assetninja/assets/asset_id.hpp>
#include <assetninja/assets/handle.hpp>

#include <concepts>
#include <optional>

namespace assetninja {

/// The parameter through which a store takes a Handle<T>, an AssetId<T> or a StableId alike.
template <class T>
struct AssetKey {
    AssetId<T> id;
    std::optional<StableId> stable_id; ///< When it is set, `id` is unused.

    template <class Other>
        requires std::convertible_to<AssetId<Other>, AssetId<T>>
    AssetKey(AssetId<Other> asset) : id(asset) {}

    template <class Other>
        requires std::convertible_to<AssetId<Other>, AssetId<T>>
    AssetKey(const Handle<Other>& asset) : id(asset.id()) {}

    AssetKey(StableId asset) : stable_id(asset) {}
};

using AnyKey = AssetKey<void>;

} // namespace assetninja
