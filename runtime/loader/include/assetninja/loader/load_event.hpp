#pragma once

#include <assetninja/assets/any_asset.hpp>
#include <assetninja/assets/handle.hpp>

#include <string>

namespace assetninja {

/// What an asset's store holds. A reload that is under way, held back or has failed does not change it.
enum class LoadState {
    NotLoaded,  ///< The handle is null, or did not come from `load`.
    Loading,    ///< It is on its way.
    Waiting,    ///< It cannot arrive before a build ends.
    Failed,     ///< It is missing or cannot be read. It loads once that is fixed.
    Incomplete, ///< It is in its store, but something that it depends on has failed.
    Loaded,     ///< It is in its store, and so is all that it depends on.
};

enum class LoadEventKind {
    Loaded,  ///< With all its dependencies. It comes again whenever the asset, or anything below it, is reloaded.
    Waiting, ///< A load or a reload waits for a build.
    Failed,  ///< A load or a reload has failed, or a mount's new catalog cannot be read.
};

struct LoadEvent {
    LoadEventKind kind = LoadEventKind::Loaded;
    AssetType type;
    AnyId id;            ///< Null if it is about a mount, or about a product whose type has no loader.
    std::string message; ///< Empty for Loaded.

    template <class T>
    bool is_about(const Handle<T>& handle) const {
        return type == AssetType::of<T>() && id == AnyId(handle.id());
    }
};

} // namespace assetninja
