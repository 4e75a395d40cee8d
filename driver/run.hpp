#pragma once

#include "driver/selection.hpp"
#include "driver/workspace.hpp"

namespace assetninja {

enum class RoundEnd : uint8_t {
    finished,     ///< Every job has its final verdict.
    more_to_do,   ///< It takes another round.
    files_changed ///< Files have changed under the build.
};

/// Writes the manifest for the selected jobs that are stale or affected, and has Ninja run it. If there is no such job,
/// it does not start Ninja.
RoundEnd emit_and_run(Workspace& workspace, Round& round, const Selection& selection);

} // namespace assetninja
