// Results of earlier work, from this machine or from a shared cache. It knows keys and files, and nothing of jobs.
#pragma once

#include "cache/remote_store.hpp"
#include "cache/settings.hpp"
#include "core/task_pool.hpp"

#include <span>

namespace assetninja {

struct Query {
    Hash key; ///< Of all that is known before the work runs.

    /// The digest of what a candidate names, as that is now. Nothing if the candidate cannot apply here. It is called
    /// on any thread.
    std::function<std::optional<Hash>(const Candidate&)> digest;
};

/// A result, and what it depends on beyond its query's key.
struct CacheHit {
    Candidate candidate;
    Hash digest;
    Result result;
};

/// A search that may be under way in the background. Its query is not used after it has ended.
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

/// Any thread may call it. A cache that fails costs a warning and its hits, never an exception. Until it is asked for
/// something it touches no file, loads no library and starts no thread.
class Cache {
public:
    Cache(const CacheSettings& settings, const Warn& warn);

    /// Waits for the uploads, and brings the local cache back within its size.
    ~Cache();

    bool has_remote() const { return remote_.has_value(); }

    /// Looks here, then in the remote cache. What it finds there is brought here, blobs and all.
    std::optional<CacheHit> find(const Query& query);

    /// Like `find`, but in the background, many at a time.
    Lookup prefetch(Query query);

    /// Writes one output of a hit. If it returns false, the hit is damaged and `file` is of no use.
    bool extract(const Output& output, const std::string& file) const { return local_.extract(output, file); }

    /// `files` has the bytes of each output. The upload happens in the background.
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
