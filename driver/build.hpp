#pragma once

#include "driver/shard.hpp"

namespace assetninja {

constexpr unsigned max_parallel_jobs = 1024;

/// Brings a target's products up to date and prints how it went. Returns whether every job has succeeded. Throws if
/// the build as a whole cannot go on. Changes the working folder.
bool build(const Target& target, unsigned parallel_jobs);

/// Like `build`, for the sake of the cache alone: it works in a temporary folder, and leaves the target's own as they
/// are.
bool build_shard(const Target& target, unsigned parallel_jobs, const Shard& shard);

/// From ASSETNINJA_JOBS, else CMAKE_BUILD_PARALLEL_LEVEL, else Make's -j, else the number of cores.
unsigned default_parallel_jobs();

} // namespace assetninja
