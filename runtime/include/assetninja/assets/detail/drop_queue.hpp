// How the last copy of a handle, on whatever thread, tells the store.
#pragma once

#include <assetninja/assets/asset_id.hpp>

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace assetninja::detail {

class DropQueue {
public:
    void push(AnyId id) {
        const std::lock_guard guard(mutex_);
        ids_.push_back(id);
    }

    std::vector<AnyId> take() {
        const std::lock_guard guard(mutex_);
        return std::exchange(ids_, {});
    }

private:
    std::mutex mutex_;
    std::vector<AnyId> ids_;
};

/// What the copies of a handle share. It shares the queue in turn, since it may outlive the store.
class Claim {
public:
    Claim(AnyId id, std::shared_ptr<DropQueue> queue) : id_(id), queue_(std::move(queue)) {}
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { queue_->push(id_); }

private:
    AnyId id_;
    std::shared_ptr<DropQueue> queue_;
};

} // namespace assetninja::detail
