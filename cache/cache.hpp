// The cache keeps the results of earlier work, on this machine and on a shared server. It deals in keys and files, and
// knows nothing about jobs.
#pragma once

#include "cache/remote_store.hpp"
#include "cache/settings.hpp"
#include "core/task_pool.hpp"

#include <span>

namespace assetninja {

struct Query {
    Hash key; ///< It covers everything that is known before the work runs.

    /// Returns the present digest of the files that a candidate names, or nothing if the candidate cannot apply here.
    /// It may be called on any thread.
    std::function<std::optional<Hash>(const Candidate&)> digest;
};

/// A result, and what it depends on beyond its query's key.
struct CacheHit {
    Candidate candidate;
    Hash digest;
    Result result;
};

/// A search that may be under way in the background. The query is not used after this object is destroyed.
class Lookup {
public:
    Lookup(Lookup&&) = default;
    ~Lookup();

    /// Waits for the search, or does it now if its turn has not come. Call it once.
    std::optional<CacheHit> take();

private:
    friend class Cache;
    struct State;
    explicit Lookup(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

/// The local cache and the remote one together. Any thread may call it. If a cache fails, it warns and misses, and
/// never throws. Until it is asked for something it touches no file, loads no library and starts no thread.
class Cache {
public:
    Cache(const CacheSettings& settings, const Warn& warn);

    /// Waits for the uploads, and brings the local cache back within its size.
    ~Cache();

    bool has_remote() const { return remote_.has_value(); }

    /// Looks in the local cache, then in the remote one. A remote hit is copied to the local cache with its blobs.
    std::optional<CacheHit> find(const Query& query);

    /// Starts a `find` in the background, where many can run at a time.
    Lookup prefetch(Query query);

    /// Writes one output of a hit. If it returns false, the hit is damaged and `file` is of no use.
    bool extract(const Output& output, const std::string& file) const { return local_.extract(output, file); }

    /// Stores a result. `files` names the file that holds each output. The upload happens in the background.
    void add(const Hash& key, CacheHit hit, std::span<const std::string> files);

private:
    void write_locally(const std::function<void()>& write);
    void offer(const Hash& key, const CacheHit& hit);

    const Warn warn_;
    const bool writes_to_remote_;
    LocalStore local_;
    std::atomic<bool> is_local_broken_ = false;
    std::optional<RemoteStore> remote_;
    std::optional<TaskPool> uploads_;
    std::optional<TaskPool> lookups_;
};

} // namespace assetninja
