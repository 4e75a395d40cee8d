// The game's own asset types. All but the shaders and the music are files that ship as they are.
#pragma once

#include <assetninja/stock_loaders.hpp>

#include <map>

using assetninja::Handle;

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Image {
    int width = 0;
    int height = 0;
    std::vector<unsigned char> rgba;
};

struct Tileset {
    Handle<Image> image;
    int columns = 1;
};

/// This is a Tiled map with one tileset, and one layer of tiles in CSV.
struct TileMap {
    /// It shows its text if it has one, and otherwise the sprite that has its name.
    struct Object {
        std::string name;
        std::string text;
        int x = 0;
        int y = 0;
    };

    Handle<Tileset> tileset;
    int columns = 1;
    int tile_side = 1;
    std::vector<int> tiles; ///< They count from 1, and 0 is empty.
    std::vector<Object> objects;
};

/// This is a BMFont with one page.
struct Font {
    struct Glyph {
        Rect rect;
        int offset_x = 0;
        int offset_y = 0;
        int advance = 0;
    };

    Handle<Image> page;
    std::map<int, Glyph> glyphs;
};

struct ShaderText {
    std::string text;
};

struct Music {
    int rate = 0;
    int channels = 0;
    std::vector<short> samples;
    std::size_t loop_start = 0; ///< This and `loop_end` are indices into `samples`.
    std::size_t loop_end = 0;
};

void add_loaders(assetninja::AssetServer& server);
