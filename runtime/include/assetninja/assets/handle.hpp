#pragma once

#include <assetninja/assets/asset_id.hpp>

#include <memory>
#include <utility>

namespace assetninja {

namespace detail {
class Ledger;
}

/// Keeps an asset in its store. It can be copied and dropped on any thread, and may outlive the store.
template <class T>
class Handle {
public:
    Handle() = default;
    Handle(const Handle&) = default;
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, {})), claim_(std::move(other.claim_)) {}
    ~Handle() = default;

    /// Forgetting the type is implicit, and claiming one is explicit.
    template <class Other>
        requires(std::is_void_v<T> != std::is_void_v<Other>)
    explicit(std::is_void_v<Other>) Handle(Handle<Other> other) : id_(other.id_), claim_(std::move(other.claim_)) {}

    // One operator that takes a value will not do: in a template, Clang 14 never destroys the parameter of `handle =
    // {}`.
    Handle& operator=(const Handle&) = default;
    Handle& operator=(Handle&& other) noexcept {
        id_ = std::exchange(other.id_, {});
        claim_ = std::move(other.claim_);
        return *this;
    }

    const AssetId<T>& id() const& { return id_; }
    AssetId<T> id() const&& { return id_; }
    explicit operator bool() const { return static_cast<bool>(id_); }

    /// Returns how many handles the asset has, as a shared_ptr counts them.
    long use_count() const { return claim_.use_count(); }

    friend bool operator==(const Handle& left, const Handle& right) { return left.id_ == right.id_; }

private:
    template <class>
    friend class Handle;
    friend detail::Ledger;

    Handle(AssetId<T> id, std::shared_ptr<const void> claim) : id_(id), claim_(std::move(claim)) {}

    AssetId<T> id_; ///< It is kept here so that a look-up follows no pointer.
    std::shared_ptr<const void> claim_;
};

using AnyHandle = Handle<void>;

} // namespace assetninja
