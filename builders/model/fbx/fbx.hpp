#pragma once

#include "builders/model/import/assembly.hpp"

namespace assetninja::model {

Document read_fbx(sdk::Request& request, Detail detail);

} // namespace assetninja::model
