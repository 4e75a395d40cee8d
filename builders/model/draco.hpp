#pragma once

#include "builders/model/primitive.hpp"

#include <string_view>

namespace assetninja::model {

/// Unpacks the data of KHR_draco_mesh_compression. `primitive` comes with an empty stream of the right type for each
/// attribute in `ids`, which has Draco's numbers for them. It gets their values, and its indices if it has faces.
void decode_draco(std::string_view bytes, const std::map<std::string, uint32_t>& ids, Primitive& primitive);

} // namespace assetninja::model
