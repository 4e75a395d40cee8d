// The products that are made of nodes. Each function returns a GLB file.
#pragma once

#include "builders/model/parts.hpp"

namespace assetninja::model {

/// All of the document's scenes, nodes, cameras and lights.
std::string make_scene(Document& document, const Parts& parts);

std::string make_skin(Document& document, Json skin);
std::string make_animation(Document& document, Json animation, bool compresses);

/// Removes the channels that move no node, and the animations that have no other.
void remove_idle_channels(Document& document);

} // namespace assetninja::model
