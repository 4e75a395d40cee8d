#pragma once

#include <assetninja/assets/detail/hold.hpp>
#include <assetninja/assets/result.hpp>

namespace assetninja {

class AnyLocked;

/// A shared, read-only asset, or nothing. It can be copied, read and dropped on any thread. The asset neither changes
/// nor moves while the lock lives, whatever becomes of its slot or its store.
template <class T>
class Locked {
public:
    Locked() = default;
    explicit Locked(detail::Hold hold) : hold_(std::move(hold)) {}

    explicit operator bool() const { return static_cast<bool>(hold_); }

    /// Returns null if the lock is empty.
    const T* get() const { return hold_ ? std::addressof(hold_.asset<T>()) : nullptr; }

    const T& operator*() const {
        detail::require(static_cast<bool>(hold_), "read through an empty lock");
        return hold_.asset<T>();
    }
    const T* operator->() const { return std::addressof(**this); }

    /// Returns A copy that a failed try_unlock reports under its own label and line.
    [[nodiscard]] Locked share(std::string_view label, SourceLine where = SourceLine::current()) const {
        return Locked(hold_.share(label, where));
    }

    void reset() { hold_ = {}; }

private:
    friend AnyLocked;

    detail::Hold hold_;
};

} // namespace assetninja
