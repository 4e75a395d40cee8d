// Who holds a lock. The three classes in `detail` are empty unless ASSETNINJA_TRACK_LOCKS is 1, and are used as base
// classes, where they then take no room.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// It changes the layout of a lock, so the whole program must agree on it.
#ifndef ASSETNINJA_TRACK_LOCKS
#define ASSETNINJA_TRACK_LOCKS 0
#endif

namespace assetninja {

/// Stands in for std::source_location, which Clang 14 lacks.
struct SourceLine {
    const char* file = "";
    int line = 0;

    static constexpr SourceLine current(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
};

/// The call that took a lock. The copies of a Locked<T> count as one holder.
struct LockHolder {
    SourceLine where;
    std::string label;
};

namespace detail {

#if ASSETNINJA_TRACK_LOCKS

/// Keeps a holder on its list.
struct HolderTicket {
    std::shared_ptr<const LockHolder> holder;
};

struct HolderSnapshot {
    std::vector<LockHolder> copies;

    std::span<const LockHolder> holders() const { return copies; }
};

class HolderList {
public:
    HolderTicket enlist(std::string_view label, SourceLine where) {
        auto holder = std::make_shared<const LockHolder>(LockHolder{where, std::string(label)});
        const std::lock_guard guard(mutex_);
        std::erase_if(holders_, [](const auto& entry) { return entry.expired(); });
        holders_.push_back(holder);
        return {std::move(holder)};
    }

    HolderSnapshot snapshot() {
        HolderSnapshot result;
        const std::lock_guard guard(mutex_);
        for (const auto& entry : holders_) {
            if (const auto holder = entry.lock()) {
                result.copies.push_back(*holder);
            }
        }
        return result;
    }

private:
    std::mutex mutex_;
    std::vector<std::weak_ptr<const LockHolder>> holders_;
};

#else

struct HolderTicket {};

struct HolderSnapshot {
    std::span<const LockHolder> holders() const { return {}; }
};

struct HolderList {
    HolderTicket enlist(std::string_view /*label*/, SourceLine /*where*/) { return {}; }
    HolderSnapshot snapshot() { return {}; }
};

#endif

} // namespace detail

} // namespace assetninja
