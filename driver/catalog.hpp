#pragma once

#include "formats/catalog_writer.hpp"
#include "generator/plan/graph.hpp"
#include "restat_tool/published.hpp"

namespace assetninja {

/// A product that is to be in the output folder after this build.
struct Shipped {
    const Source* source = nullptr;
    const JobRecord* job = nullptr;
    const Product* product = nullptr;
    bool is_outdated = false; ///< These are the last good bytes of a job that has failed or is waiting.
};

/// `products` are one platform's, sorted by source and SubId.
CatalogWriter encode_catalog(const Graph& graph, std::span<const Shipped> products);

CatalogWriter encode_catalog(std::span<const Published> products);

/// Gives a product its new size and hash in the bytes of a catalog. Returns whether they have it.
bool patch_catalog(std::string& bytes, const Source& source, const Product& product);

} // namespace assetninja
