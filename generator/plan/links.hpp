#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// Turns a job's declared dependencies into its inputs, links and context, or into errors.
void link_job(Job& job, const Graph& graph);

/// Makes `job` wait, until a later round if need be, for the job that makes `source`, if that is an intermediate.
void link_to_producer(Job& job, const Source& source);

} // namespace assetninja
