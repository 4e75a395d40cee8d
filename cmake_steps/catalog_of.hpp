#pragma once

#include "restat_tool/published.hpp"

namespace assetninja {

/// Returns the bytes of a catalog that lists just these products.
std::string catalog_of(std::vector<Published> products);

} // namespace assetninja
