#include "driver/catalog.hpp"

#include <catalog_generated.h>

namespace assetninja {
namespace {

catalog::Digest digest(const Hash& hash) {
    return {hash.high, hash.low};
}

} // namespace

std::string encode_catalog(const Graph& graph, std::span<const Shipped> products) {
    flatbuffers::FlatBufferBuilder buffer(1024 + 160 * products.size());
    std::vector<flatbuffers::Offset<catalog::Product>> entries;
    entries.reserve(products.size());
    for (const auto& [source, job, product, is_outdated] : products) {
        const DeclaredProduct& declared = product->declared;
        std::vector<catalog::Reference> references;
        for (const ProductName& name : graph.references(*source->platform, *job, declared.sub_id)) {
            references.emplace_back(digest(name.asset_id), format_as(name.sub_id));
        }
        // In statements of their own, because compilers evaluate arguments in different orders.
        const auto source_path = buffer.CreateString(source->path.text());
        const auto path = declared.path == source->path.text() ? source_path : buffer.CreateString(declared.path);
        const auto type = buffer.CreateSharedString(declared.type);
        const auto label = buffer.CreateSharedString(declared.label);
        const auto dependencies = references.empty() ? 0 : buffer.CreateVectorOfStructs(references);
        const catalog::Digest asset_id = digest(source->asset_id());
        const catalog::Digest hash = digest(product->file.hash);
        entries.push_back(catalog::CreateProduct(buffer, &asset_id, format_as(declared.sub_id), source_path, path, type,
                                                 label, product->file.stat.size, &hash, dependencies, is_outdated));
    }
    catalog::FinishCatalogBuffer(buffer, catalog::CreateCatalogDirect(buffer, catalog_version, &entries));
    return {reinterpret_cast<const char*>(buffer.GetBufferPointer()), buffer.GetSize()};
}

} // namespace assetninja
