// The sprites on their way into an atlas, and the intermediate products in which the jobs hand them on.
#pragma once

#include "builders/texture/options.hpp"

#include <assetninja/formats/atlas.hpp>

namespace assetninja::atlas {

struct Sprite : formats::Atlas::Sprite {
    std::string source;

    static auto fields(auto& self) {
        return std::tuple_cat(formats::Atlas::Sprite::fields(self), std::tie(self.source));
    }
};

/// Its sprites have just their names and sources, or their bounds too.
struct SpriteList {
    static constexpr std::string_view magic = "ANSL";
    static constexpr uint32_t version = 1;
    static constexpr std::string_view suffix = ".atlas-part";

    std::vector<Sprite> sprites;

    static auto fields(auto& self) { return std::tie(self.sprites); }
};

/// This is all that it takes to paint the pages, but for the images.
struct PagePlan {
    static constexpr std::string_view magic = "ANSP";
    static constexpr uint32_t version = 1;
    static constexpr std::string_view suffix = ".atlas-pages";

    std::string settings; ///< These are the settings of the .sprites file, as JSON.
    uint32_t extrusion = 0;
    std::vector<formats::Atlas::Page> pages;
    std::vector<Sprite> sprites;

    static auto fields(auto& self) { return std::tie(self.settings, self.extrusion, self.pages, self.sprites); }
};

template <typename Intermediate>
Intermediate read_intermediate(const std::filesystem::path& file) {
    std::optional<Intermediate> read = formats::decode<Intermediate>(sdk::read_file(file));
    if (!read) {
        throw Error("this is not one of the atlas builder's own files" + note("rename it"));
    }
    return std::move(*read);
}

using SpritePicture = texture::Picture<uint8_t>;

/// Calls `visit` with the index and the picture of each sprite, on several threads at once. A picture is upright, and
/// has sRGB with straight alpha.
void read_pictures(std::span<const Sprite> sprites, texture::Options options, sdk::Request& request,
                   texture::Workers& workers, const std::function<void(size_t, const SpritePicture&)>& visit);

/// Sets the sprite's size and offset. With `trims`, it is the smallest rectangle around all that is not wholly clear.
void measure(Sprite& sprite, const SpritePicture& picture, bool trims);

} // namespace assetninja::atlas
