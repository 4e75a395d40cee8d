#include "core/database.hpp"
#include "core/folder.hpp"
#include "core/snapshot.hpp"
#include "tests/support/catch.hpp"

#include <filesystem>
#include <map>

using namespace assetninja;

namespace {

using Rows = std::map<std::string, std::string>;

Rows read_rows(const std::string& file, int version) {
    Rows rows;
    Database(file, version).read([&](std::string_view key, std::string_view value) { rows.emplace(key, value); });
    return rows;
}

TemporaryFolder scratch() {
    return TemporaryFolder(std::filesystem::temp_directory_path() / "assetninja-test-");
}

} // namespace

TEST_CASE("the database never gives back what was not written for its version") {
    const TemporaryFolder folder = scratch();
    const std::string file = folder.path() + "/test.db";
    Database(file, 1).write({{"a", "sound"}, {"b", "victim"}, {"c", "removed"}, {"c", std::nullopt}});
    CHECK(read_rows(file, 1) == Rows{{"a", "sound"}, {"b", "victim"}});

    std::string bytes = read_file(file);
    write_file(file, bytes.replace(bytes.find("victim"), 6, "VICTIM"));
    CHECK(read_rows(file, 1) == Rows{{"a", "sound"}});
    CHECK(read_rows(file, 2).empty());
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
