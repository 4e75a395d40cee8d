// The game itself: a walker on a map, who picks up the coins that he comes near.
#pragma once

#include "renderer.hpp"

#include <set>

class Scene {
public:
    explicit Scene(assetninja::AssetServer& server);

    /// `right` and `down` are from -1 to 1.
    void step(int right, int down);

    /// It asks the server anew each time, so it always draws what was built last.
    void draw(Renderer& renderer) const;

private:
    void draw_tiles(Renderer& renderer, const TileMap& map) const;
    void draw_sprite(Renderer& renderer, const std::string& name, int x, int y) const;
    void draw_text(Renderer& renderer, std::string_view text, int x, int y) const;

    assetninja::AssetServer& server_;
    Handle<TileMap> map_;
    Handle<assetninja::readers::AtlasAsset> atlas_;
    Handle<Font> font_;
    int x_ = 136;
    int y_ = 108;
    int steps_ = 0;
    std::set<std::pair<int, int>> taken_coins_;
};
