#pragma once

#include <assetninja/assets/asset_id.hpp>

#include <optional>

namespace assetninja {

enum class AssetEventKind {
    Added,
    Modified, ///< It was replaced, or handed out for editing. Repeats within one frame are left out.
    Removed,
    Unused, ///< The last handle has gone.
};

template <class T>
struct AssetEvent {
    AssetEventKind kind = AssetEventKind::Added;
    AssetId<T> id;
    std::optional<StableId> stable_id; ///< It is set if the slot has one.

    friend bool operator==(const AssetEvent&, const AssetEvent&) = default;
};

using AnyEvent = AssetEvent<void>;

} // namespace assetninja
