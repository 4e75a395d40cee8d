// Works out what an image is for when neither a setting nor a material says.
#pragma once

#include "builders/texture/options.hpp"

namespace assetninja::texture {

struct Use {
    Usage usage;
    bool is_known; ///< If it is not, the default format keeps the image exact.
    bool is_look_up_table = false;
};

/// `name` is that of the file, without its extension. It counts unless the texels contradict it.
Use guess_use(const Image& image, const std::string& name, const Options& options, sdk::Request& request);

} // namespace assetninja::texture
