#pragma once

#include "builders/texture/choice.hpp"

namespace assetninja::texture {

/// Returns the levels from the first that fits `max_size`. They have the depth of the chosen format, which for the
/// formats with blocks is 8 bits or floats.
std::vector<Image> make_levels(Assembly assembly, const Choice& choice, const Options& options, Workers& workers);

} // namespace assetninja::texture
