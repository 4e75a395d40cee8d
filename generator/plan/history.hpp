// These functions say why a job runs. A key only says that something has changed, so a job's record also keeps a short
// digest of each thing that went into it. No verdict rests on these.
#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// A run's record keeps at most this many causes.
constexpr size_t max_causes = 16;

/// Returns what differs between `job` as it is now and its last good run. Its inputs count as they are recorded. The
/// result is empty if nothing does, or if it has had no such run.
std::vector<Cause> find_causes(const Job& job, SourceDependencies& dependencies);

/// Returns the History::marks of a run that has found the source dependencies `found`.
std::vector<uint32_t> make_marks(const Job& job, std::span<const std::string> found, SourceDependencies& dependencies);

} // namespace assetninja
