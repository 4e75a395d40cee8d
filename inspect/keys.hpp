#pragma once

#include "inspect/inspection.hpp"

namespace assetninja {

/// Lists all that goes into the keys of the jobs whose sources match `patterns`, or of all jobs, one thing a line. The
/// text of two machines is equal except for what makes their keys differ. The result is empty if nothing matches.
std::string describe_keys(Inspection& inspection, const std::vector<std::string>& patterns);

} // namespace assetninja
