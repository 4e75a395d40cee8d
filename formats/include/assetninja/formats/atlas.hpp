// The atlas builder's layout, which says where each sprite lies. Read one with `decode<Atlas>(bytes)`.
//
// The pages are textures, and are products of their own. So the layout keeps its bytes when a sprite is only repainted.
#pragma once

#include <assetninja/formats/binary.hpp>

#include <algorithm>

namespace assetninja::formats {

struct Atlas {
    static constexpr std::string_view magic = "ANAT";
    static constexpr uint32_t version = 1;
    static constexpr std::string_view product_type = "atlas";
    static constexpr uint32_t sub_id = 0;

    /// A page's number is also the SubId of its texture.
    struct Page {
        std::string path; ///< This is the texture's path in the output folder.
        uint32_t width = 0;
        uint32_t height = 0;

        static auto fields(auto& self) { return std::tie(self.path, self.width, self.height); }
    };

    /// All lengths are in texels, and count from the top left.
    struct Sprite {
        std::string name;
        uint32_t page = 0;

        // This is the rectangle in the page, without the extruded edge around it.
        uint32_t x = 0;
        uint32_t y = 0;
        uint32_t width = 0;
        uint32_t height = 0;

        // This is where that rectangle lay in the image before it was trimmed, and the size that the image had.
        uint32_t offset_x = 0;
        uint32_t offset_y = 0;
        uint32_t full_width = 0;
        uint32_t full_height = 0;

        static auto fields(auto& self) {
            return std::tie(self.name, self.page, self.x, self.y, self.width, self.height, self.offset_x, self.offset_y,
                            self.full_width, self.full_height);
        }
    };

    std::vector<Page> pages;
    std::vector<Sprite> sprites; ///< They are sorted by name.

    /// Returns null if no sprite has that name.
    const Sprite* find(std::string_view name) const {
        const auto found = std::ranges::lower_bound(sprites, name, std::less<>(), &Sprite::name);
        return found != sprites.end() && found->name == name ? &*found : nullptr;
    }

    static auto fields(auto& self) { return std::tie(self.pages, self.sprites); }
};

} // namespace assetninja::formats
