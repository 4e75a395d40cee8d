#include "scene.hpp"

using assetninja::readers::AtlasAsset;

Scene::Scene(assetninja::AssetServer& server)
    : server_(server), map_(server.load<TileMap>("maps/meadow.tmx")),
      atlas_(server.load<AtlasAsset>("meadow.sprites.layout")), font_(server.load<Font>("fonts/tiny.fnt")) {}

void Scene::step(int right, int down) {
    x_ = std::clamp(x_ + right, 0, Renderer::width);
    y_ = std::clamp(y_ + down, 0, Renderer::height);
    steps_ = right != 0 || down != 0 ? steps_ + 1 : 0;
    if (const TileMap* map = server_.get(map_)) {
        for (const TileMap::Object& object : map->objects) {
            if (object.name == "coin" && std::abs(object.x - x_) + std::abs(object.y - y_) < 10) {
                taken_coins_.emplace(object.x, object.y);
            }
        }
    }
}

void Scene::draw(Renderer& renderer) const {
    const TileMap* map = server_.get(map_);
    if (map == nullptr) {
        return;
    }
    draw_tiles(renderer, *map);
    std::vector<TileMap::Object> objects = map->objects;
    objects.push_back({"walker/" + std::to_string(steps_ / 8 % 2), "", x_, y_});
    std::ranges::stable_sort(objects, {}, &TileMap::Object::y);
    for (const TileMap::Object& object : objects) {
        if (!object.text.empty()) {
            draw_text(renderer, object.text, object.x, object.y);
        } else if (!taken_coins_.contains({object.x, object.y}) || object.name != "coin") {
            draw_sprite(renderer, object.name, object.x, object.y);
        }
    }
    draw_text(renderer, "COINS " + std::to_string(taken_coins_.size()), 6, 6);
}

void Scene::draw_tiles(Renderer& renderer, const TileMap& map) const {
    const Tileset* tileset = server_.get(map.tileset);
    const Image* image = tileset != nullptr ? server_.get(tileset->image) : nullptr;
    const int side = map.tile_side;
    for (int i = 0; image != nullptr && i < std::ssize(map.tiles); ++i) {
        if (const int tile = map.tiles[i] - 1; tile >= 0) {
            renderer.draw(*image, {tile % tileset->columns * side, tile / tileset->columns * side, side, side},
                          i % map.columns * side, i / map.columns * side);
        }
    }
}

/// The middle of the image's bottom edge comes to (x, y), as it would have before the image was trimmed.
void Scene::draw_sprite(Renderer& renderer, const std::string& name, int x, int y) const {
    const AtlasAsset* atlas = server_.get(atlas_);
    const AtlasAsset::Sprite* sprite = atlas != nullptr ? atlas->find(name) : nullptr;
    if (const auto* page = sprite != nullptr ? server_.get(atlas->page_handles[sprite->page]) : nullptr) {
        const auto to_int = [](std::uint32_t length) { return static_cast<int>(length); };
        renderer.draw(*page, {to_int(sprite->x), to_int(sprite->y), to_int(sprite->width), to_int(sprite->height)},
                      x - to_int(sprite->full_width / 2) + to_int(sprite->offset_x),
                      y - to_int(sprite->full_height) + to_int(sprite->offset_y));
    }
}

void Scene::draw_text(Renderer& renderer, std::string_view text, int x, int y) const {
    const Font* font = server_.get(font_);
    const Image* page = font != nullptr ? server_.get(font->page) : nullptr;
    for (const char letter : text) {
        if (page != nullptr && font->glyphs.contains(letter)) {
            const Font::Glyph& glyph = font->glyphs.at(letter);
            renderer.draw(*page, glyph.rect, x + glyph.offset_x, y + glyph.offset_y);
            x += glyph.advance;
        }
    }
}
