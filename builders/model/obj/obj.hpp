#pragma once

#include "builders/model/import/assembly.hpp"

namespace assetninja::model {

Document read_obj(sdk::Request& request, const Options& options, Detail detail);

} // namespace assetninja::model
