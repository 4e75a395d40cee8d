#pragma once

#include "host/protocol.hpp"

namespace assetninja {

/// Sets `is_declared` for the accesses of `reply` that are in its key anyway: those to its source, to its inputs, and
/// to what its source dependencies stand for. `job` is null for create_jobs.
void mark_declared(Reply& reply, const SourceRequest& request, const JobRequest* job);

} // namespace assetninja
