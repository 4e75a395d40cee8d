// What the catalogs are to say about the examined sources.
#pragma once

#include "generator/plan/graph.hpp"
#include "generator/plan/scope.hpp"

namespace assetninja {

/// A product that is to be in the output folder after this build.
struct Shipped {
    const Source* source = nullptr;
    const DeclaredProduct* declared = nullptr;
    const JobRecord* job = nullptr;
    const Product* product = nullptr; ///< It is null if it is yet to be made.
    bool is_outdated = false;         ///< These are the last good bytes of a job that has failed or is waiting.
};

/// Returns each platform's products, sorted by source and SubId. If it `looks_ahead`, the
/// jobs that are still to run count as having succeeded.
std::vector<std::vector<Shipped>> list_shipped(Graph& graph, bool looks_ahead = false);

/// Returns the places in the output folder where the last build left a product of an examined source, and where none is
/// `shipped` now. For a whole scope, it reads the ownership list.
std::set<std::string> find_dead_products(const Target& target, const Scope& scope,
                                         std::span<const std::vector<Shipped>> shipped);

/// Returns the bytes of a catalog that lists `products`, which must all be of one platform.
std::string encode_catalog(const Graph& graph, std::span<const Shipped> products);

} // namespace assetninja
