// The Ninja manifest of one round. It has only the jobs that are stale or affected, so its cost follows the change.
#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// An edge usually has one job. Starting an edge takes longer than a cheap job does, so jobs that Ninja could not tell
/// apart share one.
struct Edge {
    std::vector<Job*> jobs;
};

std::vector<Edge> make_edges(Graph& graph, unsigned parallel_jobs);

/// Writes build.ninja and .ninja_log in the state folder. Edge N runs `<restat tool> <address> N`.
void write_manifest(Graph& graph, const std::vector<Edge>& edges, const std::string& address);

} // namespace assetninja
