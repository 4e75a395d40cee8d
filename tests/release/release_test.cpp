// What users made with a release keeps working. Each numbered folder here has a project that follows that release's
// manual, and the output folder that the release built from it. Neither is ever edited or built anew.

#include "tests/support/project.hpp"

TEST_CASE("a project of an earlier release builds, takes over its old output, and loads old and new products") {
    const fs::path release = fs::path(REPOSITORY) / "tests/release" / GENERATE("0.1.0");
    Project game("", {.languages = "CXX"});
    fs::copy(release / "project", game.root, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    game.output_dir = game.build_dir / "game_assets";
    fs::create_directories(game.build_dir);
    fs::copy(release / "output", game.output_dir, fs::copy_options::recursive);

    // Only the old ownership list says that these products may be removed and replaced, and that the note may not.
    game.remove("text/spare.txt");
    game.write("shaders/lit.vert", read_bytes(game.file("shaders/lit.vert")) + "layout(location = 0) out vec2 uv;\n");
    write_bytes(game.output_dir / "text/note.txt", "mine");

    const Build configured = game.configure();
    INFO(configured.output);
    REQUIRE(configured.succeeded);
    CHECK_THAT(configured.output, !contains("Warning"));
    CHECK_THAT(game.build().output, !contains("warning"));
    CHECK_FALSE(fs::exists(game.output_dir / ".assetninja-rescued"));
    CHECK(game.product("text/note.txt") == "mine");
    CHECK_THAT(game.product("shaders/lit.vert.json"), contains("uv"));

    for (const fs::path& folder : {release / "output", game.output_dir}) {
        for (const fs::path& place : {folder, folder / "all.pack.zip"}) {
            CAPTURE(place);
            CHECK(game.run({game.build_dir / "game", place}).output == "All is as the manual says.\n");
        }
    }
    CHECK(game.run({game.build_dir / "game"}).succeeded);
    CHECK_THAT(game.run({"assetninja", "catalog", release / "output/assets.catalog"}).output,
               contains("text/spare.txt"));

    fs::remove(game.output_dir / "text/note.txt");
    const Files taken_over = read_tree(game.output_dir);
    fs::remove_all(game.output_dir);
    fs::remove_all(game.build_dir / ".assetninja/game_assets");
    game.build();
    CHECK((read_tree(game.output_dir) == taken_over));
}
