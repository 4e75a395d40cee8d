#pragma once

#include "inspect/verify/trial.hpp"
#include "restat_tool/staging.hpp"

namespace assetninja {

/// Looks into the local cache and the remote one, each by itself, and adds to neither. Any thread may call it.
class CacheAudit {
public:
    /// What is downloaded goes into `folder`.
    CacheAudit(Inspection& inspection, const std::string& folder);

    struct Entry {
        std::string cache; ///< Its folder or its address.
        Digests digests;
    };

    /// Returns what a build would restore for `job`.
    std::vector<Entry> find(const Job& job);

private:
    Inspection& inspection_;
    StagingArea staging_;
    std::optional<Cache> remote_;
    ReplyCache remote_replies_;
    std::vector<std::pair<std::string, ReplyCache*>> caches_;
};

} // namespace assetninja
