#include <assetninja/readers/atlas.hpp>

#include "binary_product.hpp"

namespace assetninja::readers {

Read<Atlas> read_atlas(ByteView bytes) {
    Read<Atlas> atlas = read_binary<Atlas>(bytes);
    if (!atlas) {
        return atlas;
    }
    for (const Atlas::Sprite& sprite : atlas->sprites) {
        if (sprite.page >= atlas->pages.size() ||
            std::uint64_t{sprite.x} + sprite.width > atlas->pages[sprite.page].width ||
            std::uint64_t{sprite.y} + sprite.height > atlas->pages[sprite.page].height) {
            return ReadError{"the sprite '" + sprite.name + "' lies outside its page"};
        }
    }
    if (!std::ranges::is_sorted(atlas->sprites, {}, &Atlas::Sprite::name)) {
        return ReadError{"the sprites are not sorted by name"};
    }
    return atlas;
}

} // namespace assetninja::readers
