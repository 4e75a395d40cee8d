#pragma once

#include "driver/selection.hpp"
#include "driver/summary.hpp"
#include "driver/workspace.hpp"

namespace assetninja {

constexpr unsigned max_parallel_jobs = 1024;

/// What one build can hand to the next, if somebody watches the files meanwhile.
struct WatchState {
    std::optional<Scan> scan;                        ///< It must be up to date, if it is there.
    std::optional<std::vector<std::string>> touched; ///< See Focus::find.
    std::vector<Builder> builders;                   ///< The processes of those that are unchanged are used again.
};

/// Brings a target's products up to date, or those that are selected. Throws if the build as a whole cannot go on.
Summary build(Workspace& workspace, WatchState& state, const Selection& selection = {});

/// Also prints how it went. Returns whether every job has succeeded. Changes the working folder.
bool build(const Target& target, unsigned parallel_jobs, const Selection& selection = {});

/// Builds each target's share of `names`: see NamedSources. Throws if one stands for no source of any.
bool build_sources(const std::vector<Target>& targets, unsigned parallel_jobs, const std::vector<std::string>& names);

/// Like `build`, for the sake of the cache alone: it works in a temporary folder, and leaves the target's own as they
/// are.
bool build_shard(const Target& target, unsigned parallel_jobs, const Shard& shard);

/// From ASSETNINJA_JOBS, else CMAKE_BUILD_PARALLEL_LEVEL, else Make's -j, else the number of cores.
unsigned default_parallel_jobs();

} // namespace assetninja
