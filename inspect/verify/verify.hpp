// assetninja verify
#pragma once

#include "inspect/subjects.hpp"
#include "inspect/verify/findings.hpp"

namespace assetninja {

/// Asks the builders again for the plans and the current jobs of `subjects`, or of all sources if there are none.
Verification verify(Inspection& inspection, std::span<const Subject> subjects);

} // namespace assetninja
