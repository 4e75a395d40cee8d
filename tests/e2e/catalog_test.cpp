#include "tests/support/project.hpp"
#include "tests/support/script.hpp"

#include <nlohmann/json.hpp>

namespace {

/// The products by their paths.
std::map<std::string, nlohmann::json> read_catalog(Project& project) {
    const Build printed = project.run({"assetninja", "catalog", "-C", project.build_dir, "--json"});
    REQUIRE(printed.succeeded);
    std::map<std::string, nlohmann::json> products;
    for (const auto& entry : nlohmann::json::parse(printed.output)) {
        products[entry["path"]] = entry;
    }
    return products;
}

} // namespace

TEST_CASE("the catalog lists each shipped product, with its hash and product dependencies") {
    Project project;
    project.write("empty.txt", "");
    project.write("a.job",
                  job(product(5, "a.mesh", "12345", "'type': 'mesh', 'label': 'hull'") + "," +
                          product(6, "a.other", "") + "," + product(7, "hidden.blend", "", "'intermediate': true"),
                      "'references': [{'from': 5, 'source': 'empty.txt', 'sub_id': 0}]"));
    project.check_right();
    auto catalog = read_catalog(project);
    REQUIRE(catalog.size() == 3);
    const nlohmann::json& mesh = catalog["a.mesh"];
    CHECK(std::tuple(mesh["source"], mesh["sub_id"], mesh["type"], mesh["label"], mesh["size"], mesh["failed"]) ==
          std::tuple("a.job", 5, "mesh", "hull", 5, false));
    CHECK(mesh["asset_id"] == catalog["a.other"]["asset_id"]);
    CHECK(mesh["dependencies"] == nlohmann::json{{{"asset_id", catalog["empty.txt"]["asset_id"]}, {"sub_id", 0}}});
    CHECK(catalog["a.other"]["dependencies"].empty());
    CHECK(catalog["empty.txt"]["hash"] == "99aa06d3014798d86001c324468d497f"); // XXH3-128 of nothing

    CHECK_THAT(project.run({"assetninja", "catalog", project.output_dir / "assets.catalog"}).output,
               contains(": 3 products\n") && contains("  5 a.mesh: mesh/hull, 5 bytes") && contains("needs empty.txt"));
}

TEST_CASE("an id survives a rename, and the old path as an id keeps the id that it gave") {
    Project project;
    project.write("old.txt", "");
    project.build();
    const nlohmann::json id = read_catalog(project)["old.txt"]["asset_id"];
    project.rename("old.txt", "new.txt");
    project.build();
    CHECK(read_catalog(project)["new.txt"]["asset_id"] != id);

    project.write("new.txt.asset.json", json("{'id': 'old.txt'}"));
    CHECK(project.check_right().jobs_run.empty());
    CHECK(read_catalog(project)["new.txt"]["asset_id"] == id);
    project.rename("new.txt", "newer.txt");
    project.rename("new.txt.asset.json", "newer.txt.asset.json");
    project.build();
    CHECK(read_catalog(project)["newer.txt"]["asset_id"] == id);
}

TEST_CASE("last good products are flagged") {
    Project project;
    project.write("a.job", makes("a", "1"));
    project.write("b.job", makes("b", "", needs("a.job")));
    project.write("c.job", makes("c", "", "'references': [{'source': 'a.job'}]"));
    project.build();
    project.write("a.job", "broken");
    project.build_fails();
    auto catalog = read_catalog(project);
    CHECK(std::tuple(catalog["a"]["failed"], catalog["b"]["failed"], catalog["c"]["failed"]) ==
          std::tuple(true, true, false));
    CHECK(catalog["c"]["dependencies"].size() == 1);
    project.write("a.job", makes("a", "1"));
    CHECK(project.check_right().jobs_run.empty());
}

TEST_CASE("a product dependency that leads nowhere is reported, also when its target is deleted later") {
    Project project;
    project.write("a.job",
                  makes("a", "", "'references': [{'source': 'wood.txt'}, {'source': 'stone.txt', 'sub_id': 9}]"));
    project.write("wood.txt", "");
    project.write("stone.txt", "");
    CHECK_THAT(project.build().output, contains("a.job: warning: a product dependency leads nowhere: 'stone.txt' ships "
                                                "no product with SubId 9\n  note: it has 0 (file)"));
    project.rename("wood.txt", "Wood.txt");
    CHECK_THAT(project.check_right().output, contains("there is no source 'wood.txt'") && contains("letter case"));
}

TEST_CASE("a damaged catalog is an error to read") {
    Project project;
    project.write("a.txt", "");
    project.build();
    const fs::path file = project.output_dir / "assets.catalog";
    fs::resize_file(file, GENERATE(0, 3, 60));
    const Build printed = project.run({"assetninja", "catalog", file});
    CHECK_FALSE(printed.succeeded);
    CHECK_THAT(printed.output, contains("assets.catalog: error: this is not a catalog, or it is damaged"));
}
