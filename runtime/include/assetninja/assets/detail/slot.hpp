#pragma once

#include <assetninja/assets/asset_traits.hpp>
#include <assetninja/assets/detail/hold.hpp>

#include <cstdint>
#include <memory>

namespace assetninja::detail {

/// A slot is empty, or has an unlocked asset in place, or has a hold on a locked one. It has all that a look-up reads
/// and nothing else, so that a look-up costs one cache miss; the rest of what is known about an asset is in the Ledger.
template <class T>
class Slot {
public:
    Slot() {} // Not defaulted, since the union would delete it.
    ~Slot() { clear(); }

    Slot(Slot&& other) noexcept : stamp_(stamp(State::Empty, other.generation())) {
        if (other.state() == State::Unlocked) {
            keep(std::move(other.asset_));
        } else if (other.is_locked()) {
            keep(std::move(other.hold_));
        }
    }

    bool is_empty() const { return state() == State::Empty; }
    bool is_locked() const { return state() == State::Locked; }
    std::uint32_t generation() const { return static_cast<std::uint32_t>(stamp_); }

    /// Gives an empty slot to a new id.
    void reuse(std::uint32_t new_generation) { stamp_ = stamp(State::Empty, new_generation); }

    /// Returns null if the slot is empty, or belongs to another generation.
    const T* get(std::uint32_t wanted) const {
        if (!locked_by_default<T> && stamp_ == stamp(State::Unlocked, wanted)) [[likely]] {
            return std::addressof(asset_);
        }
        return stamp_ == stamp(State::Locked, wanted) ? std::addressof(hold_.template asset<T>()) : nullptr;
    }

    /// Returns null unless the asset may be written to.
    T* get_mut() {
        if (locked_by_default<T> && is_locked() && hold_.is_only()) {
            return std::addressof(hold_.template asset<T>());
        }
        return state() == State::Unlocked ? std::addressof(asset_) : nullptr;
    }

    void store(T&& asset) {
        if constexpr (locked_by_default<T>) {
            keep(Hold::first<T>(std::move(asset)));
        } else {
            keep(std::move(asset));
        }
    }

    /// The slot must not be empty.
    const Hold& lock() {
        if (!is_locked()) {
            keep(Hold::first<T>(std::move(asset_)));
        }
        return hold_;
    }

    /// Returns false if there is another holder. Otherwise get_mut works from now on.
    bool try_unlock() {
        if (!is_locked()) {
            return true;
        }
        if (!hold_.is_only()) {
            return false;
        }
        if constexpr (!locked_by_default<T>) {
            const Hold last = std::move(hold_);
            keep(std::move(last.asset<T>()));
        }
        return true;
    }

    void clear() {
        const State old = state();
        become(State::Empty);
        if (old == State::Unlocked) {
            std::destroy_at(std::addressof(asset_));
        } else if (old == State::Locked) {
            std::destroy_at(&hold_);
        }
    }

private:
    enum class State { Unlocked, Locked, Empty };

    /// State and generation share a word, and Unlocked is zero, so that the usual look-up makes a single comparison.
    static constexpr std::uint64_t stamp(State state, std::uint32_t generation) {
        return static_cast<std::uint64_t>(state) << 32 | generation;
    }

    State state() const { return static_cast<State>(stamp_ >> 32); }
    void become(State next) { stamp_ = stamp(next, generation()); }

    void keep(T&& asset) noexcept {
        clear();
        std::construct_at(std::addressof(asset_), std::move(asset));
        become(State::Unlocked);
    }

    void keep(Hold&& hold) noexcept {
        clear();
        std::construct_at(&hold_, std::move(hold));
        become(State::Locked);
    }

    std::uint64_t stamp_ = stamp(State::Empty, 0);
    union {
        T asset_;
        Hold hold_;
    };
};

} // namespace assetninja::detail
