// The shared ownership behind a lock.
//
// It is not std::shared_ptr, because the store writes to an asset once it finds that it is the only holder. That is a
// data race unless every other holder's reads are ordered before it, and use_count() is only a relaxed load.
#pragma once

#include <assetninja/assets/lock_holder.hpp>

#include <atomic>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace assetninja::detail {

struct LockBlock : HolderList {
    std::atomic<std::size_t> holds{1};

    virtual ~LockBlock() = default;
};

template <class T>
struct LockBlockOf final : LockBlock {
    T asset;

    explicit LockBlockOf(T&& moved) : asset(std::move(moved)) {}
};

/// One counted reference to a locked asset of any type, or null.
class Hold : private HolderTicket {
public:
    Hold() = default;

    /// Returns the first hold on `asset`, which moves to the heap. It is the store's, and is not listed as a holder.
    template <class T>
    static Hold first(std::type_identity_t<T>&& asset) {
        Hold hold;
        hold.block_ = new LockBlockOf<T>(std::move(asset));
        return hold;
    }

    Hold(const Hold& other) : HolderTicket(other), block_(other.block_) {
        if (block_) {
            block_->holds.fetch_add(1, std::memory_order_relaxed);
        }
    }

    Hold(Hold&& other) noexcept { swap(other); }

    // There are two operators, for the reason given in Handle.
    Hold& operator=(const Hold& other) {
        Hold(other).swap(*this);
        return *this;
    }

    Hold& operator=(Hold&& other) noexcept {
        Hold(std::move(other)).swap(*this);
        return *this;
    }

    ~Hold() {
        if (block_ && block_->holds.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            delete block_;
        }
    }

    explicit operator bool() const { return block_ != nullptr; }

    /// Returns A copy that is listed as a holder of its own.
    Hold share(std::string_view label, SourceLine where) const {
        Hold copy = *this;
        if (block_) {
            copy.ticket() = block_->enlist(label, where);
        }
        return copy;
    }

    /// When this is true, all that other holders did happened before, and no new one can appear but through this one.
    bool is_only() const { return block_->holds.load(std::memory_order_acquire) == 1; }

    HolderSnapshot holders() const { return block_->snapshot(); }

    template <class T>
    T& asset() const {
        return static_cast<LockBlockOf<T>*>(block_)->asset;
    }

private:
    HolderTicket& ticket() { return *this; }

    void swap(Hold& other) noexcept {
        std::swap(ticket(), other.ticket());
        std::swap(block_, other.block_);
    }

    LockBlock* block_ = nullptr;
};

} // namespace assetninja::detail
