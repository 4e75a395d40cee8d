// The pack builder's product: a ZIP file whose entries are products under their paths. The first is their catalog,
// which is never compressed.
#pragma once

#include <string_view>

namespace assetninja::formats {

inline constexpr std::string_view pack_product_type = "pack";

} // namespace assetninja::formats
