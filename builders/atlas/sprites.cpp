#include "builders/atlas/sprites.hpp"

#include "builders/texture/assembly.hpp"
#include "builders/texture/texels.hpp"

namespace assetninja::atlas {

void read_pictures(std::span<const Sprite> sprites, texture::Options options, sdk::Request& request,
                   texture::Workers& workers, const std::function<void(size_t, const SpritePicture&)>& visit) {
    constexpr size_t batch_size = 32;
    options.premultiplies = false;
    // A request notes what is read through it, so each batch has one of its own.
    std::vector<sdk::Request> readers((sprites.size() + batch_size - 1) / batch_size,
                                      {.source_dirs = request.source_dirs, .settings = request.settings});
    workers.run(readers.size(), [&](size_t batch) {
        sdk::Request& reader = readers[batch];
        texture::Workers alone;
        for (size_t i = batch * batch_size; i < std::min((batch + 1) * batch_size, sprites.size()); ++i) {
            const texture::Recipe recipe{.images = {sprites[i].source}};
            try {
                texture::Assembly assembly = texture::assemble(texture::read_images(recipe, options, reader, alone),
                                                               recipe, texture::Usage::color, options, reader, alone);
                visit(i, texture::convert<uint8_t>(std::move(assembly.image), true, true, alone));
            } catch (const Error& error) {
                reader.diagnostics.push_back(error.diagnostic());
            }
        }
    });
    for (sdk::Request& reader : readers) {
        request.source_dependencies.merge(reader.source_dependencies);
        request.look_ups.merge(reader.look_ups);
        std::ranges::move(reader.diagnostics, std::back_inserter(request.diagnostics));
    }
}

void measure(Sprite& sprite, const SpritePicture& picture, bool trims) {
    uint32_t left = trims ? picture.width : 0;
    uint32_t top = trims ? picture.height : 0;
    uint32_t right = picture.width - left;
    uint32_t bottom = picture.height - top;
    for (uint32_t y = 0; y < picture.height && trims; ++y) {
        const texture::Texel<uint8_t>* row = picture.row(y);
        uint32_t first = 0;
        uint32_t end = picture.width;
        while (first < end && row[first][3] == 0) {
            ++first;
        }
        while (end > first && row[end - 1][3] == 0) {
            --end;
        }
        if (first < end) {
            left = std::min(left, first);
            right = std::max(right, end);
            top = std::min(top, y);
            bottom = y + 1;
        }
    }
    // An empty frame of an animation keeps one clear texel, so that a game draws it like any other.
    const bool is_empty = right == 0;
    sprite.offset_x = is_empty ? 0 : left;
    sprite.offset_y = is_empty ? 0 : top;
    sprite.width = is_empty ? 1 : right - left;
    sprite.height = is_empty ? 1 : bottom - top;
    sprite.full_width = picture.width;
    sprite.full_height = picture.height;
}

} // namespace assetninja::atlas
