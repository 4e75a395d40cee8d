#include "formats/catalog_writer.hpp"
#include "tests/loader/damage.hpp"
#include "tests/loader/rig.hpp"

#include <assetninja/loader/catalog_reader.hpp>

#include <set>

namespace {

Products many(unsigned count) {
    Products products;
    for (unsigned i = 0; i < count; ++i) {
        const std::string source = (i / 3 % 2 == 0 ? "source " : "é ") + std::to_string(i / 3);
        products["path " + std::to_string(i)] = {.bytes = std::string(i % 5, 'x'),
                                                 .dependencies = Strings(i % 4, "other"),
                                                 .failed = i % 7 == 0,
                                                 .source = source,
                                                 .sub_id = i % 3 * 0x7fffffffU,
                                                 .label = std::string(i % 3, 'l')};
    }
    return products;
}

std::vector<AssetName> names_of(const std::string& path, const Made& made) {
    return {path, key_of(made.source, made.sub_id), {made.source, made.label}, {made.source, made.sub_id}};
}

} // namespace

TEST_CASE("each product of a catalog is found by each of its names, with all its fields") {
    const Products products = many(GENERATE(0, 1, 2, 6000));
    const Output output;
    output.replace("big", catalog_of(products));
    const CatalogReader catalog = CatalogReader::open(output.folder / "big").value();
    CHECK(catalog.size() == products.size());
    for (const auto& [path, made] : products) {
        const ProductInfo expected{key_of(made.source, made.sub_id),
                                   made.source,
                                   path,
                                   "note",
                                   made.label,
                                   made.bytes.size(),
                                   key_of(made.bytes).asset_id,
                                   std::vector(made.dependencies.size(), key_of("other")),
                                   made.failed};
        for (const AssetName& name : names_of(path, made)) {
            REQUIRE((catalog.find(name).value() == expected));
        }
    }
    for (const AssetName& name : names_of("path", {.source = "source 0", .sub_id = 1, .label = "none"})) {
        CHECK_FALSE(catalog.find(name).value());
    }
}

TEST_CASE("the indexes' hashes never change, since games keep catalogs") {
    CHECK(formats::path_index_hash("foobar") == 0x85944171f73967e8); // from FNV's test vectors
    CHECK(formats::id_index_hash(6, 3, 2) == 0x2000000036b);
    CHECK(formats::first_slot(1, 1000) == 618);
    CHECK(formats::first_slot(std::uint64_t{1} << 32U | 1, 1000) == 497);
}

TEST_CASE("a patched catalog equals one that is written anew") {
    Products products = many(50);
    std::string bytes = catalog_of(products);
    for (auto& [path, made] : products) {
        made.bytes = made.bytes.empty() ? path : "";
        const StableId hash = key_of(made.bytes).asset_id;
        REQUIRE(patch_catalog(bytes, made.source, made.sub_id, made.bytes.size(), {hash.high, hash.low}));
        REQUIRE((bytes == catalog_of(products)));
    }
    CHECK_FALSE(patch_catalog(bytes, "source 0", 1, 1, {}));
    CHECK_FALSE(patch_catalog(bytes, "\xff", 0, 1, {}));
    CHECK((bytes == catalog_of(products)));
}

TEST_CASE("a catalog that is cut short, newer or something else does not open") {
    std::string bytes = catalog_of(many(9));
    for (std::size_t size = 0; size + 3 < bytes.size(); ++size) { // the rest is padding
        REQUIRE_FALSE(CatalogReader::open(bytes_of(bytes).first(size), "a"));
    }
    CHECK(CatalogReader::open(bytes_of("some other file"), "a").error().message == "a: this is not a catalog");
    flatbuffers::GetMutableRoot<flatbuffers::Table>(bytes.data())->SetField(catalog::Catalog::VT_VERSION, 2U);
    CHECK_THAT(CatalogReader::open(bytes_of(bytes), "a").error().message, contains("version 2, and needs a newer"));
}

TEST_CASE("an open catalog outlasts its replacement, and being cut short is an error") {
    const Output output;
    const fs::path file = output.folder / "big";
    output.replace("big", catalog_of(many(6000)));
    const CatalogReader replaced = CatalogReader::open(file).value();
    output.replace("big", catalog_of(many(5000)));
    const CatalogReader cut = CatalogReader::open(file).value();
    fs::resize_file(file, 100);
    CHECK(replaced.find("path 5500").value()->source == "é 1833");
    CHECK(cut.find("path 2500").error().message == file.string() + ": this catalog is damaged");
}

TEST_CASE("in a damaged catalog a look-up finds what it was asked for, nothing, or an error") {
    const Products products = many(9);
    const std::string sound = catalog_of(products);
    std::mt19937 random(1);
    unsigned errors = 0;
    for (int round = 0; round < 4000; ++round) {
        const std::string bytes = damaged(sound, random);
        const auto catalog = CatalogReader::open(bytes_of(bytes), "a");
        for (const auto& [path, made] : catalog ? products : Products()) {
            for (const AssetName& name : names_of(path, made)) {
                const auto found = catalog->find(name);
                errors += found ? 0 : 1;
                if (found && *found && !name.matches(**found)) {
                    FAIL("round " << round << " finds another product for " << name.text());
                }
            }
        }
    }
    CHECK(errors > 4000);
}

TEST_CASE("a catalog names the products that differ from an older one's in any field") {
    Products products;
    for (int i = 10000; i < 19000; ++i) {
        products[std::to_string(i)] = {"old", {"10000"}};
    }
    const std::string before = catalog_of(products);
    const auto changed = [&](std::size_t look_ups = 100) -> std::optional<std::set<ProductKey>> {
        const std::string after = catalog_of(products);
        const auto keys = CatalogReader::open(bytes_of(after), "after")
                              ->changed_since(CatalogReader::open(bytes_of(before), "before").value(), look_ups);
        return keys ? std::optional(std::set(keys->begin(), keys->end())) : std::nullopt;
    };
    CHECK(changed() == std::set<ProductKey>());

    products["0"] = products["15000 and a half"] = products["z"] = {"added"};
    products.erase("10000");
    products.erase("14096");
    products.erase("18999");
    products["11000"].bytes = "new";
    products["11001"].failed = true;
    products["12000"].dependencies = {"10001"};
    products["13000"].type = "other";
    products["14000"].label = "other";
    products["16000"].id = "other";
    products["17000"].sub_id = 1;
    products["moved"] = products.extract("18000").mapped();
    products["moved"].source = "18000";
    std::set expected{key_of("17000", 1)};
    for (const char* id : {"0", "15000 and a half", "z", "10000", "14096", "18999", "11000", "11001", "12000", "13000",
                           "14000", "16000", "other", "17000", "18000"}) {
        expected.insert(key_of(id));
    }
    CHECK(changed() == expected);
    CHECK_FALSE(changed(20));
}

TEST_CASE("a catalog can be compared with the one that has replaced it") {
    Output output{{"a", {"A"}}, {"b", {"B"}}};
    const CatalogReader older = CatalogReader::open(output.folder / "assets.catalog").value();
    output.products["b"].bytes = "new B";
    output.build();
    CHECK(CatalogReader::open(output.folder / "assets.catalog")->changed_since(older, 2) ==
          std::vector(2, key_of("b")));
}

TEST_CASE("comparing with a damaged catalog ends, and leaves the older one fit for use") {
    const std::string sound = catalog_of(many(12));
    const CatalogReader older = CatalogReader::open(bytes_of(sound), "older").value();
    std::mt19937 random(2);
    std::size_t named = 0;
    for (int round = 0; round < 5000; ++round) {
        const std::string bytes = damaged(sound, random);
        const auto newer = CatalogReader::open(bytes_of(bytes), "newer");
        if (const auto keys = newer ? newer->changed_since(older, 12) : std::nullopt) {
            REQUIRE(keys->size() <= 12);
            named += keys->size();
        }
        REQUIRE(older.find("path 3").value());
    }
    CHECK(named > 50);
}
