#pragma once

#include "cache/cache.hpp"
#include "generator/plan/checkout.hpp"

namespace assetninja {

/// A request, as far as the cache needs to know it.
struct CacheRequest {
    Hash key; ///< The key that it would have without any source dependencies.
    const Source& source;
    const Builder& builder;
    bool is_movable = false; ///< The key then leaves out the source's path.
};

struct RestoredJob {
    ProcessJobReply reply;
    std::vector<Hash> hashes; ///< The hashes of its products.
};

/// One round's access to the cache, in the builders' terms. With the cache off, and for a builder that stays out of it,
/// everything is a miss and nothing is added. Any thread may call it.
class ReplyCache {
public:
    ReplyCache(std::optional<Cache>& cache, const Target& target, SourceDependencies& dependencies)
        : cache_(cache), target_(target), dependencies_(dependencies) {}

    bool has_remote() const { return cache_ && cache_->has_remote(); }

    /// Starts to fetch from the remote cache what will be asked for soon.
    void prefetch(const CacheRequest& work);

    std::optional<CacheHit> find(const CacheRequest& work);

    std::optional<CreateJobsReply> restore_plan(const CacheRequest& work);

    /// Writes each of `products` to the file in `outputs`. If the hit proves damaged, those are of no use.
    std::optional<RestoredJob> restore_job(const CacheHit& hit, std::span<const DeclaredProduct> products,
                                           std::span<const std::string> outputs);

    // The request must have succeeded, and nothing that it read may have changed meanwhile.
    void add_plan(const CacheRequest& work, const CreateJobsReply& reply);
    void add_job(const CacheRequest& work, const Reply& reply, const JobRecord& record);

private:
    struct Prefetch {
        const Platform* platform;
        Lookup lookup;
    };

    bool takes(const CacheRequest& work) const {
        return cache_ && work.builder.host && !work.builder.description.uncached;
    }
    Query query_for(const CacheRequest& work) const;
    void add(const CacheRequest& work, const Reply& reply, Result result, std::span<const std::string> files,
             bool is_bound, bool has_references);

    std::optional<Cache>& cache_;
    const Target& target_;
    SourceDependencies& dependencies_;
    std::mutex mutex_;
    std::map<Hash, Prefetch> prefetches_;
};

} // namespace assetninja
