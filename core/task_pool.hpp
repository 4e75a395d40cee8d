#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace assetninja {

/// Runs tasks in the background, first come first served. It starts a thread only when a task would have to wait.
class TaskPool {
public:
    explicit TaskPool(size_t max_threads) : max_threads_(max_threads) {}

    /// Waits for all tasks.
    ~TaskPool();

    /// Any thread may call it. `task` must not throw.
    void add(std::function<void()> task);

private:
    void work();

    const size_t max_threads_;
    std::mutex mutex_;
    std::condition_variable has_task_;
    std::deque<std::function<void()>> tasks_;
    size_t idle_threads_ = 0;
    bool is_ending_ = false;
    std::vector<std::jthread> threads_;
};

} // namespace assetninja
