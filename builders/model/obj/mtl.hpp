#pragma once

#include "builders/model/import/material.hpp"

#include <assetninja/builder.hpp>

namespace assetninja::model {

/// A material that an OBJ file uses but does not define is this grey.
ImportedMaterial plain_obj_material(std::string name);

/// Returns the materials of the MTL file at `path`, in its order.
std::vector<ImportedMaterial> read_mtl(sdk::Request& request, const std::string& path, std::set<std::string>& losses);

} // namespace assetninja::model
