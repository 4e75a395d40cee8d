#pragma once

#include <assetninja/assets/detail/hold.hpp>
#include <assetninja/assets/result.hpp>

namespace assetninja {

enum class MutableAssetError {
    Missing,
    Locked,
};

enum class UnlockAssetError {
    Missing,
    InUse, ///< A Locked<T> still exists.
};

enum class InsertAssetError {
    StaleId,   ///< The id is null, another store's, or its slot has been freed.
    WrongType, ///< Only AnyAssets gives this error.
};

/// The result of try_unlock. After InUse, `holders()` says who is in the way, if ASSETNINJA_TRACK_LOCKS is on.
class [[nodiscard]] UnlockResult : public Result<void, UnlockAssetError>, private detail::HolderSnapshot {
public:
    using Result::Result;
    explicit UnlockResult(const detail::Hold& in_use)
        : Result(UnlockAssetError::InUse), HolderSnapshot(in_use.holders()) {}

    using HolderSnapshot::holders;
};

} // namespace assetninja
