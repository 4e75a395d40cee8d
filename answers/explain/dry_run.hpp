// assetninja build --dry-run
#pragma once

#include "answers/inspection.hpp"

namespace assetninja {

/// Says what a build would do, and why. Returns false if it is certain to fail.
bool print_dry_run(Inspections& inspections, bool as_json);

} // namespace assetninja
