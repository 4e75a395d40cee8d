// assetninja build --dry-run
#pragma once

#include "inspect/inspection.hpp"

namespace assetninja {

/// Says what a build of `names`, or of everything, would do, and why. Returns false if it is certain to fail.
bool print_dry_run(Inspections& inspections, const std::vector<std::string>& names, bool as_json);

} // namespace assetninja
