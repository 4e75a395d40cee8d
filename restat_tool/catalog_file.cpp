#include "restat_tool/catalog_file.hpp"

#include "core/path.hpp"
#include "formats/catalog_writer.hpp"

#include <algorithm>

namespace assetninja {
namespace {

using Products = flatbuffers::Vector<flatbuffers::Offset<catalog::Product>>;

std::string_view view(const flatbuffers::String* text) {
    return {text->c_str(), text->size()};
}

CatalogWriter::Entry entry_of(const catalog::Product& product) {
    CatalogWriter::Entry entry{*product.asset_id(),  product.sub_id(),     view(product.source()),
                               view(product.path()), view(product.type()), view(product.label()),
                               product.size(),       *product.hash(),      {},
                               product.failed()};
    if (product.dependencies() != nullptr) {
        for (const catalog::Reference* reference : *product.dependencies()) {
            entry.dependencies.push_back(*reference);
        }
    }
    return entry;
}

/// Returns whether they differ at most in what can be changed in place.
bool have_one_layout(const catalog::Product& one, const catalog::Product& other) {
    const auto layout = [](const catalog::Product& product) {
        const auto* references = product.dependencies();
        const std::string_view packed = references == nullptr
                                            ? std::string_view()
                                            : std::string_view(reinterpret_cast<const char*>(references->Data()),
                                                               references->size() * sizeof(catalog::Reference));
        return std::tuple(product.asset_id()->high(), product.asset_id()->low(), product.sub_id(),
                          view(product.source()), view(product.path()), view(product.type()), view(product.label()),
                          product.failed(), packed);
    };
    return layout(one) == layout(other);
}

/// Returns the positions in `products` of those that belong to `sources`.
std::vector<uint32_t> find_places(const Products& products, std::span<const std::string> sources) {
    std::vector<uint32_t> places;
    for (const std::string& source : sources) {
        auto found = std::partition_point(products.begin(), products.end(), [&](const catalog::Product* product) {
            return view(product->source()) < source;
        });
        for (; found != products.end() && view(found->source()) == source; ++found) {
            places.push_back(static_cast<uint32_t>(found - products.begin()));
        }
    }
    return places;
}

/// Replaces what `whole` says about `sources` with `part`. Both catalogs must have come from a CatalogWriter: they are
/// not checked. The result is as if all had been written at once.
std::string merge(std::string whole, const std::string& part, std::span<const std::string> sources) {
    const Products& old = *catalog::GetCatalog(whole.data())->products();
    const Products& fresh = *catalog::GetCatalog(part.data())->products();
    const std::vector<uint32_t> replaced = find_places(old, sources);
    const auto fits = [&](uint32_t place, const catalog::Product* product) {
        return have_one_layout(*old[place], *product);
    };
    if (std::equal(replaced.begin(), replaced.end(), fresh.begin(), fresh.end(), fits)) {
        for (const catalog::Product* product : fresh) {
            patch_catalog(whole, view(product->source()), product->sub_id(), product->size(), *product->hash());
        }
        return whole;
    }
    CatalogWriter writer(old.size() + fresh.size());
    auto next = fresh.begin();
    auto skipped = replaced.begin();
    for (uint32_t place = 0; place < old.size(); ++place) {
        for (; next != fresh.end() && view(next->source()) < view(old[place]->source()); ++next) {
            writer.add(entry_of(**next));
        }
        if (skipped != replaced.end() && *skipped == place) {
            ++skipped;
        } else {
            writer.add(entry_of(*old[place]));
        }
    }
    std::for_each(next, fresh.end(), [&](const catalog::Product* product) { writer.add(entry_of(*product)); });
    return whole.assign(writer.finish());
}

} // namespace

void write_catalog(ProductFolder& folder, StagingArea& area, const std::string& place, std::string bytes,
                   const std::optional<std::vector<std::string>>& sources, Snapshot& known) {
    const std::string file = folder.file_of(place);
    if (sources && sources->empty()) {
        return;
    }
    if (sources) {
        std::string whole = stat_link(file).is_file() ? read_file(file) : "";
        if (hash_bytes(whole) != known.hash) {
            known = {};
            throw Error("this catalog has changed during the build" + note("the next build writes it anew"), file);
        }
        bytes = merge(std::move(whole), bytes, *sources);
    }
    const Hash hash = hash_bytes(bytes);
    const bool is_in_place = known.stat.exists() && known.stat == stat_link(file);
    if (is_in_place && known.hash == hash) {
        return;
    }
    folder.make_room(place, is_in_place);
    const DeclaredProduct product{.path = Name(name_of(place))};
    const Staging staging(area, {&product, 1});
    write_file(staging.outputs().front(), bytes);
    const Destination destination{&folder, place, Placed{known, /*is_ours=*/true}};
    const Placed placed = staging.commit({&hash, 1}, {&destination, 1}).front();
    if (!placed.is_ours) { // nobody but AssetNinja makes these very bytes
        folder.relist(place, {placed.file, /*is_ours=*/true});
    }
    known = placed.file;
}

} // namespace assetninja
