#include "workers.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace assetninja::loading {

void Task::run() {
    if (auto bytes = snapshot->read(*product)) {
        LoadContext context(*product, std::move(*bytes), dependencies);
        asset = loader->load(context);
        if (!asset) {
            const std::string& cause = context.failure();
            loader_error = product->path + ": " + (cause.empty() ? "its loader cannot read it" : cause);
        }
    } else {
        read_error = bytes.error();
    }
    snapshot.reset();
    dependencies.clear();
    for (Loan& loan : loans) {
        loan.kept = asset ? loan.copies() : 0;
    }
    std::erase_if(loans, [](const Loan& loan) { return loan.kept == 0; });
    is_done = true;
}

struct Workers::Queue {
    std::mutex mutex;
    std::condition_variable has_work;
    std::condition_variable is_idle;
    std::deque<std::function<void()>> tasks;
    unsigned running = 0;
    bool is_closed = false;
    std::atomic<bool> has_news = false;

    /// Returns whether there was one.
    bool run_next(std::unique_lock<std::mutex>& lock) {
        if (tasks.empty()) {
            return false;
        }
        std::function<void()> task = std::move(tasks.front());
        tasks.pop_front();
        ++running;
        lock.unlock();
        task();
        task = nullptr; // What it holds goes before the lock is taken again.
        lock.lock();
        if (--running == 0) {
            is_idle.notify_all();
        }
        return true;
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (!is_closed) {
            if (!run_next(lock)) {
                has_work.wait(lock);
            }
        }
    }
};

Workers::Workers(const ServerOptions& options)
    : queue_(std::make_shared<Queue>()), spawn_(options.spawn),
      thread_limit_(options.threads != 0 ? options.threads
                                         : std::clamp(std::thread::hardware_concurrency(), 2U, 9U) - 1) {}

Workers::~Workers() {
    {
        const std::lock_guard lock(queue_->mutex);
        queue_->tasks.clear();
        queue_->is_closed = true;
    }
    queue_->has_work.notify_all();
    drain();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

void Workers::start(const std::shared_ptr<Task>& task) {
    add([queue = queue_.get(), wanted = std::weak_ptr(task)] {
        if (std::shared_ptr<Task> alive = wanted.lock()) {
            alive->run();
            alive.reset();
            queue->has_news = true;
        }
    });
}

void Workers::close(std::shared_ptr<const MountSnapshot> snapshot) {
    add([held = std::move(snapshot)]() mutable { held.reset(); });
}

void Workers::add(std::function<void()> task) {
    {
        const std::lock_guard lock(queue_->mutex);
        queue_->tasks.push_back(std::move(task));
    }
    if (spawn_) {
        spawn_([queue = queue_] {
            std::unique_lock lock(queue->mutex);
            queue->run_next(lock);
        });
        return;
    }
    if (threads_.size() < thread_limit_) {
        threads_.emplace_back([queue = queue_.get()] { queue->serve(); });
    }
    queue_->has_work.notify_one();
}

void Workers::drain() {
    std::unique_lock lock(queue_->mutex);
    while (queue_->run_next(lock)) {
    }
    queue_->is_idle.wait(lock, [this] { return queue_->running == 0; });
}

bool Workers::take_news() {
    return queue_->has_news.exchange(false);
}

} // namespace assetninja::loading
