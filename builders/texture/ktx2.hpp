#pragma once

#include "builders/texture/choice.hpp"

namespace assetninja::texture {

/// Encodes the levels into a KTX 2.0 file.
void write_ktx2(const std::filesystem::path& path, const std::vector<Image>& levels, const Choice& choice,
                const Options& options, Workers& workers);

} // namespace assetninja::texture
