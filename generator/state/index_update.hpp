#pragma once

#include "generator/plan/round.hpp"

namespace assetninja {

/// Returns the scope's index, with what the last round has found in place of all that it said about the examined
/// sources. `notes` are about those and about the settings files that the round has read.
Index update_index(Round& round, std::vector<Index::Note> notes);

} // namespace assetninja
