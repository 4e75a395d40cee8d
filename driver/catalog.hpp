// What the catalogs are to say about the examined sources.
#pragma once

#include "generator/plan/graph.hpp"

namespace assetninja {

/// A product that is to be in the output folder after this build.
struct Shipped {
    const Source* source = nullptr;
    const JobRecord* job = nullptr;
    const Product* product = nullptr;
    bool is_outdated = false; ///< These are the last good bytes of a job that has failed or is waiting.
};

/// Returns each platform's products, sorted by source and SubId.
std::vector<std::vector<Shipped>> list_shipped(Graph& graph);

/// Returns the bytes of a catalog that lists `products`, which must all be of one platform.
std::string encode_catalog(const Graph& graph, std::span<const Shipped> products);

} // namespace assetninja
