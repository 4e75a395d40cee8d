#include "renderer.hpp"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#include <stb_image_write.h>

#include <cstdio>

namespace {

struct Vertex {
    int x;
    int y;
    int texel_x;
    int texel_y;
};

void draw_rectangle(Rect from, int x, int y) {
    const auto corner = [&](int right, int down) { return Vertex{x + right, y + down, from.x + right, from.y + down}; };
    const std::array corners{corner(0, 0), corner(from.width, 0), corner(0, from.height),
                             corner(from.width, from.height)};
    glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners.data(), GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, corners.size());
}

void attach(GLuint program, GLenum stage, const ShaderText& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

Renderer::Renderer() {
    GLuint layout = 0;
    GLuint buffer = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(0, 2, GL_INT, GL_FALSE, sizeof(Vertex), nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glVertexAttribPointer(1, 2, GL_INT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void*>(offsetof(Vertex, texel_x)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

void Renderer::set_shaders(const ShaderText& vertex, const ShaderText& fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked != 0) {
        std::swap(program, program_);
    } else {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        std::fprintf(stderr, "the shaders do not link: %s\n", log.data());
    }
    glDeleteProgram(program);
}

void Renderer::forget_textures() {
    for (const auto& [asset, texture] : std::exchange(textures_, {})) {
        glDeleteTextures(1, &texture);
    }
}

void Renderer::begin(int window_width, int window_height) const {
    glViewport(0, 0, window_width, window_height);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "screen_size"), width, height);
}

bool Renderer::bind(const void* asset) {
    const auto [entry, is_new] = textures_.try_emplace(asset);
    if (is_new) {
        glGenTextures(1, &entry->second);
    }
    glBindTexture(GL_TEXTURE_2D, entry->second);
    if (is_new) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    return is_new;
}

void Renderer::draw(const Image& image, Rect from, int x, int y) {
    if (bind(&image)) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.rgba.data());
    }
    draw_rectangle(from, x, y);
}

void Renderer::draw(const assetninja::readers::Texture& texture, Rect from, int x, int y) {
    const auto gl = bind(&texture) ? gl_format_of(texture) : std::nullopt;
    const auto& level = texture.levels[0];
    const auto columns = static_cast<GLsizei>(level.width);
    const auto rows = static_cast<GLsizei>(level.height);
    // Like most 2D games, this one blends colours as they are stored.
    if (gl && gl->is_compressed()) {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, gl->internal_format_without_srgb, columns, rows, 0,
                               static_cast<GLsizei>(level.size), level.stored.data());
    } else if (gl) {
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(gl->internal_format_without_srgb), columns, rows, 0,
                     gl->format, gl->type, level.stored.data());
    }
    draw_rectangle(from, x, y);
}

void Renderer::save_png(const std::string& file, int window_width, int window_height) {
    std::vector<unsigned char> rgb(std::size_t{3} * window_width * window_height);
    glReadPixels(0, 0, window_width, window_height, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
    const std::string unfinished = file + ".tmp";
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png(unfinished.c_str(), window_width, window_height, 3, rgb.data(), 0) == 0) {
        throw std::runtime_error("cannot write " + unfinished);
    }
    std::filesystem::rename(unfinished, file);
}
