// What a .sprites file and its settings say.
#pragma once

#include "builders/texture/options.hpp"

namespace assetninja::atlas {

/// One item of the file's list of sprites.
struct Selection {
    Value item;
    std::string folder;             ///< The sprites are named by their paths from here. It is empty or ends with '/'.
    std::vector<std::string> globs; ///< They match only images. An item without wildcards has just its own path.
    bool leaves_out = false;        ///< The item starts with '!', and takes its matches out of the earlier items'.
};

struct Description {
    std::vector<Selection> selections;
    bool trims = true;
    uint32_t padding = 0;
    uint32_t extrusion = 1;
    uint32_t page_size = 2048;
};

Description read_description(sdk::Request& request);

/// Returns the target's EXCLUDE patterns, which the build adds to the settings, and removes them from there.
std::vector<std::string> take_exclude_patterns(sdk::Request& request);

/// Reads the request's settings, which are those of the texture builder that suit a page.
texture::Options read_page_options(const sdk::Request& request);

} // namespace assetninja::atlas
