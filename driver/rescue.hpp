#pragma once

#include "driver/workspace.hpp"

namespace assetninja {

/// A dead product whose bytes are not those in the catalog may be the only copy of somebody's work. This moves each
/// such file out of the way of the sweep, and says where to. Call it while the last catalog is still there.
void rescue_edited_products(Workspace& workspace, const Platform& platform, std::vector<std::string_view> live_paths);

} // namespace assetninja
