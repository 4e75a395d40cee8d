// Works out what an image is for when neither a setting nor a material says.
#pragma once

#include "builders/common/usage.hpp"
#include "builders/texture/options.hpp"

namespace assetninja::texture {

struct Use {
    Usage usage;
    bool is_known; ///< If it is not, the default format keeps the image exact.
    bool is_look_up_table = false;
};

/// The clue from the file's name counts unless the texels contradict it.
Use guess_use(const Image& image, const std::optional<art::NameClue>& clue, const Options& options,
              sdk::Request& request);

} // namespace assetninja::texture
