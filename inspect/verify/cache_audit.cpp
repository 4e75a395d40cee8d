#include "inspect/verify/cache_audit.hpp"

namespace assetninja {

CacheAudit::CacheAudit(Inspection& inspection, const std::string& folder)
    : inspection_(inspection), staging_(folder),
      remote_replies_(remote_, inspection.target(), inspection.dependencies()) {
    CacheSettings settings = read_cache_settings();
    if (settings.is_on && !settings.folder.empty()) {
        caches_.emplace_back(settings.folder, &inspection.cache());
    }
    if (settings.is_on && settings.remote) {
        settings.folder = join(folder, "downloads");
        settings.writes_to_remote = false;
        remote_.emplace(settings, warn);
        caches_.emplace_back(settings.remote->name, &remote_replies_);
    }
}

std::vector<CacheAudit::Entry> CacheAudit::find(const Job& job) {
    std::vector<Entry> entries;
    for (const auto& [name, cache] : caches_) {
        if (const std::optional<CacheHit> hit = cache->find(inspection_.cache_request_of(job))) {
            const Staging staging(staging_, job.declared->products);
            if (auto restored = cache->restore_job(*hit, job.declared->products, staging.outputs())) {
                entries.push_back(
                    {name, digests_of(std::move(restored->hashes), restored->reply.product_dependencies)});
            }
        }
    }
    return entries;
}

} // namespace assetninja
