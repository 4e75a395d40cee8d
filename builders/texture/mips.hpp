#pragma once

#include "builders/texture/choice.hpp"

#include <string>

namespace assetninja::texture {

struct Level {
    uint32_t width = 0;
    uint32_t height = 0;
    std::string bytes;
};

/// The encoded levels, from the first that fits `max_size`. The image itself is encoded with the values that it has.
std::vector<Level> make_levels(const Image& image, const Choice& choice, const Options& options);

} // namespace assetninja::texture
