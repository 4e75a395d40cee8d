#pragma once

#include "generator/target.hpp"

namespace assetninja {

/// All that goes into the keys of the jobs whose sources match `patterns`, or of all jobs, one thing a line. The text
/// of two machines is equal but for what makes their keys differ. It plans, and runs no job. Empty if nothing matches.
std::string describe_keys(const Target& target, const std::vector<std::string>& patterns, unsigned parallel_jobs);

} // namespace assetninja
