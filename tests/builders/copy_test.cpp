#include "tests/builders/workbench.hpp"
#include "tests/support/catch.hpp"

#include <assetninja/glob.hpp>

#include <filesystem>

using namespace assetninja::test;

TEST_CASE("copy takes all but authoring files") {
    Workbench bench({COPY_BUILDER});
    const Reply description = bench.describe();
    const assetninja::Patterns patterns(description.value.at("patterns").strings());
    CHECK(patterns.matches("fonts/a.ttf"));
    CHECK(patterns.matches("license"));
    CHECK_FALSE(patterns.matches("art/a.psd"));
    CHECK_FALSE(patterns.matches("art/a.blend1"));
    CHECK(description.field("platform_independent") == "true");
}

TEST_CASE("copy keeps the bytes, and not the permissions") {
    Workbench bench({COPY_BUILDER});
    std::string bytes(GENERATE(0, 1, 128 * 1024, 300'001), '\0');
    for (size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<char>(i % 251);
    }
    bench.write("assets/a/b.bin", bytes);
    std::filesystem::permissions(bench.path("assets/a/b.bin"), std::filesystem::perms::owner_read);

    const Built built = bench.build("a/b.bin");
    CHECK((built["a/b.bin"] == bytes));
    const auto permissions = std::filesystem::status(built.files.at("a/b.bin")).permissions();
    CHECK((permissions & std::filesystem::perms::owner_write) != std::filesystem::perms::none);
}

TEST_CASE("copy names a setting that it does not have, and a file that it cannot read") {
    Workbench bench({COPY_BUILDER});
    CHECK(bench.build("a", R"({"level": 9})").messages.starts_with("error: settings: unknown key 'level'\n"));
    CHECK_THAT(bench.build("gone").messages, contains("cannot read '" + bench.path("assets/gone") + "'"));
}
