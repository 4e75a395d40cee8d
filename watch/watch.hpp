#pragma once

#include "generator/project/target.hpp"

namespace assetninja {

/// Builds the targets, and again whenever their files change, until it is interrupted. It prints the errors of a build
/// and carries on.
void watch(const std::vector<Target>& targets, unsigned parallel_jobs);

} // namespace assetninja
