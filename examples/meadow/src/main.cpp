// meadow [--png <file>]
#include "music.hpp"
#include "scene.hpp"

#include <meadow_assets/folder.hpp>

#include <cstdio>

using namespace assetninja;

namespace {

constexpr int window_width = 3 * Renderer::width;
constexpr int window_height = 3 * Renderer::height;

SDL_Window* open_window() {
    SDL_Window* window = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
            SDL_GL_SetAttribute(channel, 8);
        }
        window = SDL_CreateWindow("Meadow", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, window_width, window_height,
                                  SDL_WINDOW_OPENGL);
    }
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
    }
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    return window;
}

bool wants_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            return true;
        }
    }
    return false;
}

void play(const char* png) {
    SDL_Window* window = open_window();
    AssetServer server;
    add_loaders(server);
    server.mount(meadow_assets::folder()).value();
    const auto vertex = server.load<ShaderText>("shaders/sprite.vert");
    const auto fragment = server.load<ShaderText>("shaders/sprite.frag");
    const auto theme = server.load<Music>("music/theme.wav.ogg");
    Scene scene(server);
    Renderer renderer;
    std::optional<MusicPlayer> player;

    for (server.finish(); !wants_to_quit(); server.update()) {
        // The first load and each reload arrive in the same way.
        for (const LoadEvent& event : server.events()) {
            if (event.kind != LoadEventKind::Loaded) {
                std::fprintf(stderr, "%s\n", event.message.c_str());
            } else if (event.is_about(theme)) {
                player.emplace(server.assets<Music>().lock(theme));
            }
        }
        const bool has_news = !server.events().empty();
        if (has_news) {
            renderer.forget_textures();
        }
        if (has_news && server.get(vertex) != nullptr && server.get(fragment) != nullptr) {
            renderer.set_shaders(*server.get(vertex), *server.get(fragment));
        }

        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        scene.step(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT], keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
        if (png == nullptr || has_news) {
            renderer.begin(window_width, window_height);
            scene.draw(renderer);
            png != nullptr ? Renderer::save_png(png, window_width, window_height) : SDL_GL_SwapWindow(window);
        }
        SDL_Delay(12);
    }
}

} // namespace

int main(int count, char** arguments) {
    if (count != 1 && (count != 3 || std::string_view(arguments[1]) != "--png")) {
        std::fputs("usage: meadow [--png <file>]\n", stderr);
        return 2;
    }
    int status = 0;
    try {
        play(count == 3 ? arguments[2] : nullptr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "meadow: %s\n", error.what());
        status = 1;
    }
    SDL_Quit();
    return status;
}
