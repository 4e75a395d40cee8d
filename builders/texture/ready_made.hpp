// KTX2 and DDS sources are shipped as they are, once it is clear that they are whole.
#pragma once

#include "builders/texture/workers.hpp"

#include <string>

namespace assetninja::texture {

/// Refuses a file that the readers would. They cannot unpack zlib, so such a file is returned with zstd in its place.
std::string check_ktx2(std::string bytes, Workers& workers);

void check_dds(std::string_view bytes);

} // namespace assetninja::texture
