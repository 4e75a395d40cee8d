#include "formats/catalog_writer.hpp"
#include "tests/loader/rig.hpp"

namespace {

/// Two materials of one type, and a song, all loaded.
struct Scene {
    Output output{{"crate", {"crate 1", {"type"}}},
                  {"wall", {"wall 1", {"type", "bricks"}}},
                  {"spare", {"spare 1", {"type"}}},
                  {"type", {"type 1", {"layout"}}},
                  {"layout", {"layout 1"}},
                  {"bricks", {"bricks 1"}},
                  {"song", {"song 1"}}};
    Game game{output.folder};
    Handle<Note> crate = game.load<Note>("crate");
    Handle<Note> wall = game.load<Note>("wall");
    Handle<Note> song = game.load<Note>("song");

    Scene() { game.reload(); }

    void edit(const Strings& paths) {
        for (const std::string& path : paths) {
            ++output.products.at(path).bytes.back();
        }
    }
};

} // namespace

TEST_CASE_METHOD(Scene, "only what has changed is reloaded, and a lock keeps the old data") {
    const Locked<Note> old = game.notes.lock(game.load<Note>("bricks"));
    edit({"bricks", "spare"});
    output.build();
    CHECK(game.reload() == Strings{"bricks 2"});
    CHECK(old->text == "bricks 1");
    REQUIRE(game.events().size() == 2);
    CHECK(game.events()[1].is_about(wall));
    output.write_catalog();
    game.update();
    CHECK(game.tasks.empty());
}

TEST_CASE_METHOD(Scene, "without hot reload a new build is left alone") {
    Game shipped(output.folder, /*hot_reload=*/false);
    const Handle<Note> first = shipped.load<Note>("song");
    shipped.finish();
    edit({"song"});
    output.build();
    shipped.finish();
    CHECK(shipped.text(first) == "song 1");
}

TEST_CASE_METHOD(Scene, "the products of one build arrive in one update") {
    edit({"layout", "type", "crate", "song"});
    output.build();
    game.update();
    for (int left = 4; left > 0; --left) {
        CHECK(game.notes.events().empty());
        game.run_task(0);
        game.update();
    }
    CHECK(game.notes.events().size() == 4);
}

TEST_CASE_METHOD(Scene, "a reload that meets the next build's bytes waits for that build's catalog") {
    edit({"crate", "song"});
    output.build();
    edit({"song"});
    output.write_products();
    CHECK(game.reload().empty());
    CHECK_THAT(game.error(crate), contains("crate: waits for ") && contains("song: its bytes are not those"));
    CHECK(game.state(crate) == LoadState::Loaded);
    output.write_catalog();
    CHECK(game.reload() == Strings{"crate 2", "song 3"});
    CHECK(game.error(crate).empty());
}

TEST_CASE_METHOD(Scene, "a first load during a build waits for it, and does not meet the old layout") {
    edit({"spare", "type", "layout"});
    output.write_products();
    const Handle<Note> spare = game.load<Note>("spare");
    game.reload();
    CHECK(game.state(spare) == LoadState::Waiting);
    CHECK(game.messages(LoadEventKind::Waiting).size() == 1);
    output.write_catalog();
    game.update();
    while (!game.tasks.empty()) {
        CHECK(game.text(spare) == "-");
        game.run_task(game.tasks.size() - 1);
        game.update();
    }
    CHECK(game.text(spare) == "spare 2");
}

TEST_CASE_METHOD(Scene, "a product that is repaired loads, though the catalog stays as it is") {
    if (GENERATE(true, false)) {
        output.replace("spare", "edited by hand");
    } else {
        fs::remove(output.folder / "spare");
    }
    const Handle<Note> spare = game.load<Note>("spare");
    game.finish();
    CHECK(game.state(spare) == LoadState::Waiting);
    output.replace("spare", "spare 1");
    wait_until([&] {
        game.update();
        return game.tasks.size() > 1;
    });
    game.finish();
    CHECK(game.text(spare) == "spare 1");
}

TEST_CASE_METHOD(Scene, "a failed material holds back its new layout, and all that was built for that") {
    const bool fails_in_build = GENERATE(true, false);
    edit({"layout", "type", "wall", "spare", "bricks", "song"});
    output.products["crate"] = {fails_in_build ? "crate 1" : "bad", {"type"}, "note", fails_in_build};
    output.build();
    const Handle<Note> spare = game.load<Note>("spare");
    CHECK(game.reload() == Strings{"song 2"});
    CHECK(game.text(crate) == "crate 1");
    CHECK(game.state(spare) == LoadState::Waiting);
    CHECK(game.messages(LoadEventKind::Failed) == Strings{game.error(crate)});
    CHECK(game.error(wall) == "wall: waits for " + game.error(crate));

    if (GENERATE(true, false)) {
        output.products["crate"] = {"crate 2", {"type"}};
        output.build();
        CHECK(game.reload() == Strings{"bricks 2", "crate 2", "layout 2", "type 2", "wall 2"});
    } else {
        crate = {};
        game.update();
        CHECK(game.reload() == Strings{"bricks 2", "layout 2", "type 2", "wall 2"});
    }
    CHECK(game.text(spare) == "spare 2");
}

TEST_CASE_METHOD(Scene, "a failed product that is not loaded holds nothing back, and does not meet the new layout") {
    edit({"layout"});
    output.products["spare"].failed = true;
    output.products["leaf"] = {.bytes = "last good", .failed = true};
    output.build();
    CHECK(game.reload() == Strings{"layout 2"});
    const Handle<Note> spare = game.load<Note>("spare");
    const Handle<Note> leaf = game.load<Note>("leaf");
    game.finish();
    CHECK(game.text(leaf) == "last good");
    CHECK(game.state(spare) == LoadState::Failed);
    output.products["spare"].failed = false;
    output.build();
    game.finish();
    CHECK(game.state(spare) == LoadState::Loaded);
}

TEST_CASE_METHOD(Scene, "a new dependency arrives with its dependent, and the old one goes") {
    output.products["wall"].dependencies = {"type", "tiles"};
    output.products["tiles"] = {"tiles 1"};
    output.products.erase("bricks");
    output.build();
    CHECK(game.reload() == Strings{"wall 1"});
    CHECK(game.text(game.get(wall)->dependencies.at(1)) == "tiles 1");
    CHECK(game.messages(LoadEventKind::Failed).empty());
    CHECK(game.notes.size() == 6);
}

TEST_CASE_METHOD(Scene, "what was missing or bad loads once it is fixed") {
    output.products["spare"].dependencies = {"new", "broken"};
    output.products["broken"] = {"bad"};
    output.build();
    const Handle<Note> spare = game.load<Note>("spare");
    const Handle<Note> by_path = game.load<Note>("new");
    const Handle<Note> by_label = game.load<Note>("new", "");
    game.finish();
    CHECK(game.load<Note>("new") == by_path);
    output.products["new"] = {"new 1"};
    output.build();
    game.finish();
    CHECK(game.text(by_path) + game.text(by_label) == "new 1new 1");
    CHECK(game.error(spare) == "spare: needs broken: this is a bad note");
    output.products["broken"] = {"mended"};
    output.build();
    game.finish();
    CHECK(game.state(spare) == LoadState::Loaded);
    CHECK(game.events().back().is_about(spare));
}

TEST_CASE_METHOD(Scene, "a removed product leaves its store, and comes back under its handle") {
    output.products.erase("song");
    output.build();
    game.finish();
    CHECK(game.text(song) == "-");
    CHECK(game.messages(LoadEventKind::Failed) == Strings{"song: no mount has this product"});
    CHECK(game.load<Note>("song") == song);
    output.products["song"] = {.bytes = "another", .id = "another id"};
    output.build();
    game.finish();
    CHECK(game.text(song) == "another");
}

TEST_CASE_METHOD(Scene, "an asset follows its id through a rename") {
    output.products.erase("song");
    output.products["tune"] = {.bytes = "tune 1", .id = "song"};
    output.build();
    CHECK(game.reload() == Strings{"tune 1"});
    CHECK(game.load<Note>("tune") == song);
}

TEST_CASE_METHOD(Scene, "a catalog that is damaged or gone is reported once, and the assets stay") {
    if (GENERATE(true, false)) {
        fs::resize_file(output.folder / "assets.catalog", 200);
    } else {
        fs::remove_all(output.folder);
    }
    game.finish();
    REQUIRE(game.events().size() == 1);
    CHECK_THAT(game.events()[0].message, contains("assets.catalog: "));
    game.finish();
    CHECK(game.events().empty());
    edit({"song"});
    output.build();
    CHECK(game.reload() == Strings{"song 2"});
    CHECK(game.text(wall) == "wall 1");
}

TEST_CASE_METHOD(Scene, "a catalog that is written over is not mistaken for the one before") {
    const fs::path catalog = output.folder / "assets.catalog";
    const fs::file_time_type written = fs::last_write_time(catalog);
    edit({"song"});
    output.write_products();
    write_bytes(catalog, catalog_of(output.products));
    fs::last_write_time(catalog, written + std::chrono::seconds(1));
    if (GENERATE(true, false)) {
        output.write_catalog();
    }
    CHECK(game.reload() == Strings{"song 2"});
}

TEST_CASE_METHOD(Scene, "patches to two mounts arrive in one update") {
    Output patch{{"song", {"tune 1"}}};
    REQUIRE(game.mount(patch.folder));
    game.reload();
    edit({"song", "bricks"});
    output.build();
    patch.products["song"].bytes = "tune 2";
    patch.build();
    CHECK(game.reload() == Strings{"bricks 2", "tune 2"});
}

#ifdef __linux__
constexpr auto open_files = [] { return std::distance(fs::directory_iterator("/proc/self/fd"), {}); };

TEST_CASE_METHOD(Scene, "an asset keeps no old catalog open") {
    const auto before = open_files();
    for (const char* path : {"song", "bricks", "layout", "crate"}) {
        edit({path});
        output.build();
        CHECK(game.reload().size() == 1);
    }
    CHECK(open_files() == before);
}

TEST_CASE("a large catalog that has been replaced is closed by a task, and not in the update") {
    const Output output;
    Products products;
    for (int i = 0; i < 5000; ++i) {
        products[std::to_string(i)] = {};
    }
    output.replace("assets.catalog", catalog_of(products));
    Game game(output.folder);
    const auto before = open_files();
    products.erase("0");
    output.replace("assets.catalog", catalog_of(products));
    game.update();
    CHECK(open_files() == before + 1);
    game.run_task(0);
    CHECK(open_files() == before);
}
#endif

TEST_CASE_METHOD(Scene, "an asset hears nothing of the dependencies of a version that has not arrived") {
    const Products good = output.products;
    output.products["song"] = {"bad", {"choir"}};
    output.products["choir"] = {"choir 1", {"missing"}};
    output.products["crate"] = {"bad", {"type", "spare"}};
    output.build();
    game.finish();
    CHECK(game.state(song) == LoadState::Loaded);
    CHECK(std::ranges::none_of(game.events(), [&](const LoadEvent& event) {
        return event.kind == LoadEventKind::Loaded && event.is_about(crate);
    }));
    output.products = good;
    output.build();
    game.finish();
    CHECK(game.state(song) == LoadState::Loaded);
    CHECK(game.error(song).empty());
}

TEST_CASE("a loader that missed a dependency runs again when it comes, even if that has no loader") {
    Output output{{"a", {"", {"stream"}, "player"}}};
    Game game(output.folder);
    game.add_loader<std::string>("player", [](LoadContext& context) -> std::optional<std::string> {
        if (context.dependencies().empty()) {
            return context.fail("it has no stream");
        }
        return context.dependencies()[0].product->path;
    });
    const Handle<std::string> a = game.load<std::string>("a");
    game.finish();
    CHECK(game.state(a) == LoadState::Failed);
    output.products["stream"] = {"S", {}, "audio"};
    output.build();
    game.finish();
    REQUIRE(game.state(a) == LoadState::Loaded);
    CHECK(*game.get(a) == "stream");
}

TEST_CASE_METHOD(Scene, "a failed asset stops holding back once it is dropped, even if its new version is a cycle") {
    game.add_loader<int>("picky", [](LoadContext& context) -> std::optional<int> {
        return context.bytes().empty() ? std::optional(0) : context.fail("it is not empty");
    });
    output.products["picky"] = {"", {"song"}, "picky"};
    output.build();
    Handle<int> picky = game.load<int>("picky");
    game.finish();
    edit({"song"});
    output.products["picky"] = {"full", {"song", "link"}, "picky"};
    output.products["link"] = {"", {"picky"}, "other"};
    output.build();
    CHECK(game.reload().empty());
    picky = {};
    game.finish();
    CHECK(game.reload() == Strings{"song 2"});
}

TEST_CASE("a product that comes or goes makes the server look up only the assets that it concerns") {
    Products products{{"user", {"user", {"part"}}}};
    for (int i = 0; i < 20; ++i) {
        products["bystander " + std::to_string(i)] = {"old"};
    }
    Output output(products);
    Game game(output.folder);
    std::map<std::string, Handle<Note>> held;
    for (const auto& [path, made] : products) {
        held[path] = game.load<Note>(path);
    }
    const Handle<Note> by_path = game.load<Note>("part");
    const Handle<Note> by_source = game.load<Note>({"part", 0U}); // Both names are missing, so this is a second asset.
    game.reload();
    REQUIRE(game.state(held["user"]) == LoadState::Incomplete);

    // A look-up of a bystander would find another type, and unload it. Its entry hash does not give that away.
    output.products["bystander 0"].type = "decoy";
    const auto build = [&] {
        output.write_products();
        Products honest = output.products;
        honest["bystander 0"].type = "note";
        std::string bytes = catalog_of(output.products);
        const std::string source = catalog_of(honest);
        const auto* hashes = catalog::GetCatalog(bytes.data())->entry_hashes();
        std::memcpy(const_cast<std::uint64_t*>(hashes->data()),
                    catalog::GetCatalog(source.data())->entry_hashes()->data(), hashes->size() * sizeof(std::uint64_t));
        output.replace("assets.catalog", bytes);
        game.reload();
        CHECK(game.text(held["bystander 0"]) == "old");
    };

    for (const std::string text : {"added", "edited"}) {
        output.products["part"] = {text};
        build();
        CHECK(game.text(by_path) == text);
        CHECK(game.text(by_source) == text);
        REQUIRE(game.state(held["user"]) == LoadState::Loaded);
        CHECK(game.text(game.get(held["user"])->dependencies.at(0)) == text);
    }

    output.products.erase("part");
    build();
    CHECK(game.text(by_path) == "-");
    CHECK(game.text(by_source) == "-");
    CHECK(game.state(held["user"]) == LoadState::Incomplete);
    CHECK(game.get(held["user"])->dependencies.empty());
}
