// A folder of products, as its catalog describes it.
#pragma once

#include "host/protocol.hpp"

#include <assetninja/formats/catalog.hpp>

namespace assetninja {

struct Published {
    ProductName name;
    std::string source;
    std::string path;
    std::string type;
    std::string label;
    uint64_t size = 0;
    Hash hash;
    std::vector<ProductName> dependencies;
    bool failed = false;

    /// Returns whether `file` has this product's bytes.
    bool is_in(const std::string& file) const;
};

/// Throws if the file is not a sound catalog.
std::vector<Published> read_catalog(const std::string& file);

/// Does the same for `bytes`, which have come from `file`.
std::vector<Published> parse_catalog(const std::string& bytes, const std::string& file);

/// Returns the products in `folder`, or none if its catalog is missing or damaged.
std::vector<Published> read_catalog_if_sound(const std::string& folder);

/// Returns the products in `folder` whose paths match `patterns`, sorted by path. Throws if one is out of date.
std::vector<Published> choose_products(const std::string& folder, const std::vector<std::string>& patterns);

} // namespace assetninja
