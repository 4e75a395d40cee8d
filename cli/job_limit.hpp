// How many jobs may run at once. docs/command-line.md has the rules.
#pragma once

namespace assetninja {

constexpr unsigned max_parallel_jobs = 1024;

/// `wanted` is the user's -j, or 0. It raises the limit on open files to what the jobs need, and joins the jobserver of
/// an outer build.
unsigned choose_parallel_jobs(unsigned wanted);

/// Whether this is run by a Make that is only to say what it would do, as `make -n` is.
bool is_make_pretending();

} // namespace assetninja
