#pragma once

#include "builders/model/parts.hpp"

namespace assetninja::model {

/// Writes the mesh of that number, and its LODs.
void write_mesh(sdk::ProcessJob& request, Document& document, const Parts& parts, size_t number,
                const Options& options);

/// glTF allows a primitive without positions, which draws nothing. A mesh that has no other is removed too.
void remove_empty_primitives(Document& document);

} // namespace assetninja::model
