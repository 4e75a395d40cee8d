#pragma once

#include "generator/plan/project_snapshot.hpp"
#include "generator/plan/reply_cache.hpp"

namespace assetninja {

struct Planning {
    /// Each platform's intermediates on disk, whether or not anything still declares them.
    std::vector<std::vector<FoundFile>> intermediates;
    Sources sources;
    std::string log;           ///< What builders wrote while they succeeded.
    bool is_disturbed = false; ///< A file changed while a builder was reading it, so this planning must be thrown away.
};

/// Gives each source its builders and settings, and asks create_jobs wherever the recorded reply is out of date and
/// the cache has none.
///
/// A source's hints come from a plan that was made without any, so they cannot depend on the order of events. A
/// source that is given hints is then planned a second time.
Planning plan_sources(const ProjectSnapshot& project, SourceDependencies& dependencies, ReplyCache& cache);

} // namespace assetninja
