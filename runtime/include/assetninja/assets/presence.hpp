#pragma once

#include <assetninja/assets/locked.hpp>

#include <optional>

namespace assetninja {

/// What a slot held: nothing, the asset, or its lock. At most one member is set.
template <class T>
struct AssetPresence {
    std::optional<T> asset;
    Locked<T> lock;

    explicit operator bool() const { return asset || lock; }

    /// Returns the asset in either form, or null.
    const T* get() const { return asset ? std::addressof(*asset) : lock.get(); }
};

/// What mutable iteration yields: the asset to edit, or else its lock. Exactly one member is set.
template <class T>
struct AssetPresenceMut {
    T* asset = nullptr;
    Locked<T> lock;

    const T* get() const { return asset ? asset : lock.get(); }
};

/// What becomes of the store's asset when it is handed to a renderer.
enum class HandOff {
    Share, ///< It stays, and is locked until the upload ends.
    Move,  ///< It leaves, and its memory is freed when the upload ends.
};

} // namespace assetninja
