#include "core/task_pool.hpp"

namespace assetninja {

TaskPool::~TaskPool() {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
    has_task_.notify_all();
}

void TaskPool::add(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    if (tasks_.size() > idle_threads_ && threads_.size() < max_threads_) {
        threads_.emplace_back([this] { work(); });
    }
    has_task_.notify_one();
}

void TaskPool::work() {
    while (true) {
        std::unique_lock lock(mutex_);
        ++idle_threads_;
        has_task_.wait(lock, [&] { return is_ending_ || !tasks_.empty(); });
        --idle_threads_;
        if (tasks_.empty()) {
            return;
        }
        const std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
    }
}

} // namespace assetninja
