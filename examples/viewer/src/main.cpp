// Shows a model in a window, or writes it to a PNG file, and follows every build of the assets.
#include "options.hpp"
#include "reloader.hpp"
#include "window.hpp"

#include <viewer_assets/folder.hpp>

#include <csignal>
#include <cstdio>
#include <thread>

namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t is_interrupted = 0;

void announce(const Stage& stage) {
    std::printf("drawn; uploads: %d\n", stage.uploads());
    std::fflush(stdout);
}

void show_in_window(const Gpu& gpu, Reloader& reloader, VkExtent2D size) {
    Window window(gpu, size);
    Canvas canvas(gpu, size);
    const auto start = std::chrono::steady_clock::now();
    while (is_interrupted == 0 && window.stays_open()) {
        const bool is_new = reloader.update();
        size = window.size();
        if (reloader.stage() == nullptr || size.width == 0 || size.height == 0) {
            std::this_thread::sleep_for(10ms);
            continue;
        }
        if (size.width != canvas.size().width || size.height != canvas.size().height) {
            canvas = Canvas(gpu, size);
        }
        reloader.stage()->draw(canvas, std::chrono::duration<float>(std::chrono::steady_clock::now() - start) / 8s);
        window.show(canvas);
        if (is_new) {
            announce(*reloader.stage());
        }
    }
}

/// Returns whether it has written a picture.
bool write_pictures(const Gpu& gpu, Reloader& reloader, VkExtent2D size, const Options& options) {
    const Canvas canvas(gpu, size);
    while (is_interrupted == 0 && (options.follows || (reloader.stage() == nullptr && !reloader.has_had_errors()))) {
        if (reloader.update()) {
            reloader.stage()->draw(canvas, 0);
            canvas.save_png(options.png);
            announce(*reloader.stage());
        }
        std::this_thread::sleep_for(10ms);
    }
    return reloader.stage() != nullptr;
}

bool run(const Options& options) {
    const Gpu gpu(options.png.empty() ? Window::extensions() : std::vector<const char*>(), options.validates);
    Reloader reloader(gpu, viewer_assets::folder(), options.model);
    const VkExtent2D size{options.width, options.height};
    if (options.png.empty()) {
        show_in_window(gpu, reloader, size);
        return true;
    }
    return write_pictures(gpu, reloader, size, options);
}

} // namespace

int main(int argc, char** argv) {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int /*number*/) { is_interrupted = 1; });
    }
    try {
        return run(parse_options(argc, argv)) && validation_messages() == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
