// Reads products and runs their loaders, on threads of its own or on the game's job system.
#pragma once

#include "mount_snapshot.hpp"

#include <assetninja/asset_server.hpp>

#include <atomic>
#include <thread>

namespace assetninja::loading {

struct Node;

/// A dependency's handle as one loader got it. Its copies are counted apart from all other handles, which tells those
/// that the loader has put into its asset from those that the game has: see cycles.cpp.
struct Loan {
    Node* node = nullptr;
    AnyHandle handle;
    long kept = 0; ///< How many of the copies are in the asset.

    long copies() const { return handle.use_count() - 1; }
};

/// A worker's until `is_done`, and then the server's. Dropping one that has not started cancels it.
struct Task {
    std::shared_ptr<const ProductInfo> product;
    std::shared_ptr<const MountSnapshot> snapshot;
    std::vector<LoadContext::Dependency> dependencies;
    std::vector<Loan> loans; ///< Once it is done, only those that the loader has kept are left.
    const Loader* loader = nullptr;

    // One of these is set once it is done.
    AnyAsset asset;
    std::optional<ReadError> read_error;
    std::string loader_error;

    std::atomic<bool> is_done = false;

    void run();
};

class Workers {
public:
    explicit Workers(const ServerOptions& options);
    Workers(const Workers&) = delete;

    /// Waits for the tasks that are running.
    ~Workers();

    void start(const std::shared_ptr<Task>& task);

    /// Lets go of the snapshot on another thread.
    void close(std::shared_ptr<const MountSnapshot> snapshot);

    /// Runs tasks on this thread too, until all are done.
    void drain();

    /// Whether a task has ended since the last call.
    bool take_news();

private:
    struct Queue;

    void add(std::function<void()> task);

    std::shared_ptr<Queue> queue_; ///< The game's job system may keep it beyond the server's end.
    std::function<void(std::function<void()>)> spawn_;
    unsigned thread_limit_;
    std::vector<std::thread> threads_;
};

} // namespace assetninja::loading
