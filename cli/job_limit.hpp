#pragma once

namespace assetninja {

constexpr unsigned max_parallel_jobs = 1024;

/// It comes from ASSETNINJA_JOBS, else CMAKE_BUILD_PARALLEL_LEVEL, else Make's -j, else the number of cores.
unsigned default_parallel_jobs();

} // namespace assetninja
