// A catalog, from which a server loads every product. All their bytes are taken to be empty.
#include "tests/fuzz/fuzz.hpp"

#include <assetninja/asset_server.hpp>
#include <assetninja/loader/catalog_reader.hpp>

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const std::span<const std::byte> data = std::as_bytes(std::span(bytes));
    const auto catalog = CatalogReader::open(data, "catalog");
    if (!catalog) {
        throw Error(catalog.error().message);
    }
    AssetServer server({.spawn = [](const auto& task) { task(); }});
    server.add_loader<int>("file", [](LoadContext&) { return 0; });
    std::vector<Handle<int>> handles;
    for (std::uint32_t place = 0; place < catalog->size(); ++place) {
        if (const auto product = catalog->at(place)) {
            for (const AssetName& name :
                 std::initializer_list<AssetName>{product->path, product->key, {product->source, product->label}}) {
                const auto found = catalog->find(name);
                require(!found || !*found || name.matches(**found), "a look-up finds what it was asked for");
                handles.push_back(server.load<int>(name));
            }
        }
        if (place < 2) { // the second mount is met as a new build is
            server.mount(EmbeddedProducts({}, data.data(), {.size = data.size()})).value();
            server.finish();
        }
    }
    server.finish();
    for (const Handle<int>& handle : handles) {
        require(server.state(handle) != LoadState::Loading, "each load ends");
    }
    for (const Handle<int>& handle : handles) {
        if (server.state(handle) != LoadState::Loaded) {
            throw Error(server.error(handle));
        }
    }
}

} // namespace assetninja
