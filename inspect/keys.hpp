#pragma once

#include "inspect/inspection.hpp"

namespace assetninja {

/// All that goes into the keys of the jobs whose sources match `patterns`, or of all jobs, one thing a line. The text
/// of two machines is equal but for what makes their keys differ. Empty if nothing matches.
std::string describe_keys(Inspection& inspection, const std::vector<std::string>& patterns);

} // namespace assetninja
