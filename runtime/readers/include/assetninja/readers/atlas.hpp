// Reads the products of type "atlas", which say where each sprite lies. The pages are textures.
#pragma once

#include <assetninja/formats/atlas.hpp>
#include <assetninja/readers/read.hpp>

namespace assetninja::readers {

using Atlas = formats::Atlas;

/// Each sprite's page exists, and its rectangle lies inside that page. `Atlas::find` gives a sprite by its name.
Read<Atlas> read_atlas(ByteView bytes);

} // namespace assetninja::readers
