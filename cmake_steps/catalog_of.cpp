#include "cmake_steps/catalog_of.hpp"

#include "formats/catalog_writer.hpp"

namespace assetninja {
namespace {

catalog::Digest digest_of(const Hash& hash) {
    return {hash.high, hash.low};
}

} // namespace

std::string catalog_of(std::vector<Published> products) {
    std::ranges::sort(products, {}, [](const Published& p) { return std::tie(p.source, p.name.sub_id); });
    CatalogWriter writer(products.size());
    for (const Published& product : products) {
        CatalogWriter::Entry entry{digest_of(product.name.asset_id),
                                   format_as(product.name.sub_id),
                                   product.source,
                                   product.path,
                                   product.type,
                                   product.label,
                                   product.size,
                                   digest_of(product.hash)};
        for (const ProductName& name : product.dependencies) {
            entry.dependencies.emplace_back(digest_of(name.asset_id), format_as(name.sub_id));
        }
        writer.add(entry);
    }
    return std::string(writer.finish());
}

} // namespace assetninja
