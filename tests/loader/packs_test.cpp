// Packs from another writer than ours. pipeline_test.cpp has the pack builder's.

#include "runtime/loader/mount_snapshot.hpp"
#include "tests/loader/damage.hpp"
#include "tests/loader/rig.hpp"

namespace {

const Products members{{"a", {std::string(300000, 'a'), {"é/b"}}}, {"é/b", {"B"}}, {"empty", {""}}};

} // namespace

TEST_CASE("a pack loads, whether it is stored, deflated, ZIP64 or streamed") {
    const Output output(members);
    Game game(output.zip("a.zip", GENERATE(values<Strings>({{"-0"}, {"-9"}, {"-0", "-fz"}, {"-fz"}, {"-fd"}}))));
    for (const auto& [path, made] : members) {
        const Handle<Note> handle = game.load<Note>(path);
        game.finish();
        CHECK(game.error(handle).empty());
        CHECK((game.text(handle) == made.bytes));
    }
}

TEST_CASE("an entry that needs a password or another method is an error") {
    const Output output(members);
    const fs::path pack = output.zip("a.zip", GENERATE(values<Strings>({{"-P", "secret"}, {"-Z", "bzip2"}})));
    CHECK_THAT(AssetServer().mount(pack).error().message,
               contains("a.zip: assets.catalog: its entry is encrypted, or"));
}

TEST_CASE("later mounts patch earlier ones, and dependencies cross between them") {
    const Output base{{"a", {"A", {"b", "c"}}}, {"b", {"B"}}};
    const Output patch{{"renamed", {.bytes = "new B", .id = "b"}}, {"c", {"C"}}};
    Game game(base.folder);
    const Handle<Note> a = game.load<Note>("a");
    game.finish();
    CHECK(game.state(a) == LoadState::Incomplete);

    const fs::path pack = patch.zip("patch.zip", {"-0"});
    REQUIRE(game.mount(pack));
    CHECK(game.reload() == Strings{"A", "new B"});
    CHECK(game.state(a) == LoadState::Loaded);
    CHECK(game.find("b")->path == "renamed");
    CHECK(game.unmount(pack));
    CHECK_FALSE(game.unmount(pack));
    CHECK(game.reload() == Strings{"A", "B"});
}

TEST_CASE("a pack is reloaded when it is replaced, and may be cut short meanwhile") {
    Output output{{"a", {"A"}}, {"b", {"B"}}};
    const fs::path pack = output.zip("a.zip", {"-0"});
    Game game(pack);
    const Handle<Note> a = game.load<Note>("a");
    game.finish();
    const Handle<Note> b = game.load<Note>("b");
    fs::resize_file(pack, 10);
    game.finish();
    CHECK(game.state(b) == LoadState::Waiting);
    output.products["a"].bytes = "new A";
    output.build();
    fs::rename(output.zip("next.zip", {"-0"}), pack);
    CHECK(game.reload() == Strings{"new A"});
    CHECK(game.text(b) == "B");
}

TEST_CASE("a damaged pack gives the right bytes or an error") {
    const Output output{{"a", {std::string(500, 'a')}}, {"b", {"B"}}};
    const std::string sound = read_bytes(output.zip("a.zip", GENERATE(values<Strings>({{"-0"}, {"-fz"}}))));
    for (std::size_t size = 0; size < sound.size(); ++size) {
        REQUIRE_FALSE(loading::open_pack(loading::borrow(bytes_of(sound).first(size)), "a"));
    }
    std::mt19937 random(1);
    std::map<bool, unsigned> reads;
    for (int round = 0; round < 10000; ++round) {
        const std::string bytes = damaged(sound, random);
        const auto pack = loading::open_pack(loading::borrow(bytes_of(bytes)), "a");
        for (const auto& [path, made] : pack ? output.products : Products()) {
            if (const auto found = pack->catalog.find(path); found && *found) {
                const auto read = pack->read(**found);
                ++reads[read.has_value()];
                if (read && !std::ranges::equal(*read, bytes_of(made.bytes))) {
                    FAIL("round " << round << " gives wrong bytes for " << path);
                }
            }
        }
    }
    CHECK(std::min(reads[true], reads[false]) > 500);
}
