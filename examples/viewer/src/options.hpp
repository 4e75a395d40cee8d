#pragma once

#include <cstdint>
#include <string>

struct Options {
    std::string model = "tea_set.gltf";
    std::string png; ///< Empty for a window.
    bool follows = false;
    bool validates = false;
    uint32_t width = 800;
    uint32_t height = 480;
};

/// Ends the program after --help or a mistake.
Options parse_options(int argc, char** argv);
