// Each subcommand returns the program's exit status.
#pragma once

#include "generator/target.hpp"

namespace assetninja {

int build_command(const std::vector<Target>& targets, std::optional<unsigned> parallel_jobs,
                  const std::optional<std::string>& shard);

int cache_stats_command();

int cache_keys_command(const std::vector<Target>& targets, const std::vector<std::string>& patterns);

/// Without `max_bytes`, to the configured size.
int cache_trim_command(std::optional<uint64_t> max_bytes);

int catalog_command(const std::vector<std::string>& files, bool as_json);

} // namespace assetninja
