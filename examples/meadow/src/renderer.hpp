// Draws rectangles of textures with OpenGL 3.3. What it makes goes with the context.
#pragma once

#include "loaders.hpp"

class Renderer {
public:
    static constexpr int width = 320;
    static constexpr int height = 192;

    Renderer();

    /// If the driver refuses the shaders, this prints why and keeps the old ones.
    void set_shaders(const ShaderText& vertex, const ShaderText& fragment);

    /// A texture is uploaded when it is first drawn, and is known by its address. So call this after any reload.
    void forget_textures();

    void begin(int window_width, int window_height) const;
    void draw(const Image& image, Rect from, int x, int y);
    void draw(const assetninja::readers::Texture& texture, Rect from, int x, int y);

    /// Writes what has been drawn. A reader of the file sees the old picture or the new one.
    static void save_png(const std::string& file, int window_width, int window_height);

private:
    /// Returns whether the texture is new, and so has no texels yet.
    bool bind(const void* asset);

    unsigned program_ = 0;
    std::map<const void*, unsigned> textures_;
};
