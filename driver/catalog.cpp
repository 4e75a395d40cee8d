#include "driver/catalog.hpp"

namespace assetninja {
namespace {

catalog::Digest digest(const Hash& hash) {
    return {hash.high, hash.low};
}

} // namespace

CatalogWriter encode_catalog(const Graph& graph, std::span<const Shipped> products) {
    CatalogWriter writer(products.size());
    for (const auto& [source, job, product, is_outdated] : products) {
        const DeclaredProduct& declared = product->declared;
        std::vector<catalog::Reference> references;
        for (const ProductName& name : graph.references(*source->platform, *job, declared.sub_id)) {
            references.emplace_back(digest(name.asset_id), format_as(name.sub_id));
        }
        writer.add({digest(source->asset_id()), format_as(declared.sub_id), source->path.text(), declared.path,
                    declared.type, declared.label, product->file.stat.size, digest(product->file.hash),
                    std::move(references), is_outdated});
    }
    return writer;
}

CatalogWriter encode_catalog(std::span<const Published> products) {
    CatalogWriter writer(products.size());
    for (const Published& product : products) {
        std::vector<catalog::Reference> references;
        for (const ProductName& name : product.dependencies) {
            references.emplace_back(digest(name.asset_id), format_as(name.sub_id));
        }
        writer.add({digest(product.name.asset_id), format_as(product.name.sub_id), product.source, product.path,
                    product.type, product.label, product.size, digest(product.hash), std::move(references),
                    product.failed});
    }
    return writer;
}

bool patch_catalog(std::string& bytes, const Source& source, const Product& product) {
    return patch_catalog(bytes, source.path.text(), format_as(product.declared.sub_id), product.file.stat.size,
                         digest(product.file.hash));
}

} // namespace assetninja
