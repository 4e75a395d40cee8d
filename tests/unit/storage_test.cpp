#include "core/database.hpp"
#include "core/folder.hpp"
#include "core/parallel.hpp"
#include "core/snapshot.hpp"
#include "core/state_file.hpp"
#include "tests/support/catch.hpp"

#include <filesystem>
#include <map>

using namespace assetninja;

namespace {

using Rows = std::map<std::string, std::string>;

Rows read_rows(const std::string& file, int version) {
    Rows rows;
    Database(file, version).read("a", "z", [&](std::string_view key, std::string_view value) {
        rows.emplace(key, value);
    });
    return rows;
}

TemporaryFolder scratch() {
    return TemporaryFolder(std::filesystem::temp_directory_path() / "assetninja-test-");
}

} // namespace

TEST_CASE("the database never gives back what was not written for its version") {
    const TemporaryFolder folder = scratch();
    const std::string file = folder.path() + "/test.db";
    Database(file, 1).write([](Database::Writer& writer) {
        writer.put("a", "sound");
        writer.put("b", "victim");
        writer.put("c", "removed");
        writer.remove("c");
    });
    CHECK(read_rows(file, 1) == Rows{{"a", "sound"}, {"b", "victim"}});

    std::string bytes = read_file(file);
    write_file(file, bytes.replace(bytes.find("victim"), 6, "VICTIM"));
    CHECK(read_rows(file, 1) == Rows{{"a", "sound"}});
    CHECK(read_rows(file, 2).empty());
}

TEST_CASE("a state file is read only if it is whole, and of its version") {
    const TemporaryFolder folder = scratch();
    const std::string file = folder.path() + "/state";
    CHECK_FALSE(read_state_file(file, 1));
    write_state_file(file, 1, "sound");
    CHECK(read_state_file(file, 1) == "sound");
    CHECK_FALSE(read_state_file(file, 2));
    const std::string whole = read_file(file);
    for (size_t i = 0; i < whole.size(); ++i) {
        write_file(file, whole.substr(0, i));
        CHECK_FALSE(read_state_file(file, 1));
        write_file(file, std::string(whole).replace(i, 1, 1, static_cast<char>(~whole[i])));
        CHECK_FALSE(read_state_file(file, 1));
    }
}

TEST_CASE("names are equal just when their texts are, whichever threads made them") {
    constexpr size_t count = 20'000;
    std::vector<Name> names(2 * count);
    parallel_for(names.size(), 4, [&](size_t i) { names[i] = Name(std::to_string(i % count)); });
    for (size_t i = 0; i < count; ++i) {
        REQUIRE((names[i].text() == std::to_string(i) && names[i] == names[count + i] && names[i] != names[i + 1]));
    }
    CHECK((Name("") == Name()));
}

TEST_CASE("a write right after a snapshot, or after sealing, changes the stat") {
    const TemporaryFolder folder = scratch();
    const std::string file = folder.path() + "/file";
    for (int i = 0; i < 20; ++i) {
        write_file(file, "1");
        const Snapshot snapshot = take_snapshot(file, stat_file(file));
        write_file(file, "2");
        REQUIRE_FALSE(confirm(file, snapshot));

        seal(file);
        const int64_t sealed = stat_file(file).modified;
        write_file(file, "3");
        REQUIRE(stat_file(file).modified > sealed);
    }
}

TEST_CASE("a file is hashed as its bytes are, across chunks") {
    const TemporaryFolder folder = scratch();
    const std::string bytes = std::string(GENERATE(0, 1000, 1000000), 'x') + "end";
    write_file(folder.path() + "/file", bytes);
    CHECK(hash_file(folder.path() + "/file") == hash_bytes(bytes));
}
