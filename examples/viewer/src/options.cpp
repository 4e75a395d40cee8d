#include "options.hpp"

#include <CLI/CLI.hpp>

#include <cstdlib>

Options parse_options(int argc, char** argv) {
    const CLI::Range side(1, 4096); // every device draws that large
    Options options;
    CLI::App app("Shows a model, and follows every build of the assets");
    app.option_defaults()->always_capture_default();
    app.add_option("model", options.model, "Its source path");
    CLI::Option* png = app.add_option("--png", options.png, "Write this file instead of opening a window");
    app.add_flag("--follow", options.follows, "Write it again after each change, until Ctrl-C")->needs(png);
    app.add_flag("--validate", options.validates, "Use Vulkan's validation layer, and fail if it complains");
    app.add_option("--width", options.width)->check(side);
    app.add_option("--height", options.height)->check(side);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        std::exit(app.exit(error));
    }
    return options;
}
