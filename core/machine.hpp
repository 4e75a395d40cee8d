// What the machine, and the container that this process may be in, let a build have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace assetninja {

/// The tightest limits of a process's control group and of those above it.
struct GroupLimits {
    std::optional<unsigned> cores;       ///< The quota of processor time, rounded up.
    std::optional<uint64_t> free_memory; ///< Cached files count as free, since the system can drop them.
};

/// Reads them from /proc and /sys below `root`, for either version of Linux's control groups.
GroupLimits read_group_limits(const std::string& root = "/");

unsigned core_count();

/// Returns the bytes that programs could still take without swapping, or being killed.
uint64_t available_memory();

/// Returns the bytes that a process and its descendants hold, without mapped files. It is 0 where the system does not
/// tell.
uint64_t memory_of_process(int id);

/// Raises the limit on open files to `wanted`, as far as that is allowed. Returns how many of those may be open.
uint64_t allow_open_files(uint64_t wanted);

} // namespace assetninja
