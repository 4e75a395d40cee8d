// KTX2 and DDS sources are shipped as they are, once it is clear that they are whole.
#pragma once

#include <string_view>

namespace assetninja::texture {

void check_ktx2(std::string_view bytes);
void check_dds(std::string_view bytes);

} // namespace assetninja::texture
