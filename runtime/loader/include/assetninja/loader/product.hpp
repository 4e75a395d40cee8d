// How a game names a product, and what a catalog says of it.
#pragma once

#include <assetninja/assets/result.hpp>
#include <assetninja/products.hpp>

#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace assetninja {

struct LoadError {
    std::string message; ///< Names the file or the product, and the cause.
};

/// The name of a product that a game can store. docs/catalog.md says how to keep it through a rename.
struct ProductKey {
    StableId asset_id;
    std::uint32_t sub_id = 0;

    friend constexpr auto operator<=>(const ProductKey&, const ProductKey&) = default;
};

/// A catalog's entry.
struct ProductInfo {
    ProductKey key;
    std::string source;
    std::string path;
    std::string type;
    std::string label;
    std::uint64_t size = 0;
    StableId hash; ///< XXH3-128.
    std::vector<ProductKey> dependencies;
    bool failed = false; ///< Its last build failed, and these are the last good bytes.

    friend bool operator==(const ProductInfo&, const ProductInfo&) = default;
};

/// The parameter through which a product is named in any of these ways:
///
///     "props/crate.png.ktx2"          its path
///     {"props/crate.png", "normal"}   its source and label
///     {"props/crate.png", 0}          its source and SubId
///     a ProductKey, or a ProductId of the generated ids.hpp
struct AssetName {
    using Path = std::string;
    using Label = std::pair<std::string, std::string>;
    using SubId = std::pair<std::string, std::uint32_t>;

    std::variant<ProductKey, Path, Label, SubId> value;

    AssetName(const char* path) : value(Path(path)) {}
    AssetName(std::string path) : value(std::move(path)) {}
    AssetName(std::string_view path) : value(Path(path)) {}
    AssetName(std::string_view source, std::string_view label) : value(Label(source, label)) {}
    AssetName(std::string_view source, std::uint32_t sub_id) : value(SubId(source, sub_id)) {}
    AssetName(ProductKey key) : value(key) {}

    template <Text Type>
    AssetName(const ProductId<Type>& id) : value(ProductKey{id.asset_id, id.sub_id}) {}

    bool matches(const ProductInfo& product) const;

    /// For a message.
    std::string text() const;
};

} // namespace assetninja
