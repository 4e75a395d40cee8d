#pragma once

#include <assetninja/loader/product.hpp>

#include <filesystem>
#include <memory>
#include <optional>

namespace assetninja {

namespace loading {
class FlatReader;
class Input;
} // namespace loading

/// Reads only the parts of a catalog that it is asked for, and checks each as it does: damage is an error of the call
/// that meets it. A reader and its copies belong to one thread at a time.
class CatalogReader {
public:
    /// A catalog without products.
    CatalogReader() = default;

    /// It goes on reading this catalog when a build has replaced the file.
    static Result<CatalogReader, LoadError> open(const std::filesystem::path& file);

    /// `bytes` must outlive the reader. `name` is for messages.
    static Result<CatalogReader, LoadError> open(std::span<const std::byte> bytes, std::string name);
    static Result<CatalogReader, LoadError> open(std::shared_ptr<const loading::Input> input, std::string name);

    std::uint32_t size() const { return products_.size; }

    /// They are sorted by source, then by SubId. `place` must be less than `size()`.
    Result<ProductInfo, LoadError> at(std::uint32_t place) const;

    /// By path or key in constant time, and by source in logarithmic time.
    Result<std::optional<ProductInfo>, LoadError> find(const AssetName& name) const;

    /// The keys of the products that were added, removed or changed in any way since `older`. A key may come twice.
    /// Nothing if the catalogs cannot be compared, or if that would cost more than `look_ups` calls of `find`.
    std::optional<std::vector<ProductKey>> changed_since(const CatalogReader& older, std::size_t look_ups) const;

private:
    struct List {
        std::uint64_t start = 0;
        std::uint32_t size = 0;
    };

    std::uint64_t table_at(std::uint32_t place) const;
    std::optional<ProductInfo> search_index(List index, std::uint64_t hash, const AssetName& name) const;
    std::optional<ProductInfo> search_source(const std::string& source, const AssetName& name) const;
    LoadError damage() const;

    std::shared_ptr<loading::FlatReader> reader_;
    std::string name_;
    List products_;
    List path_index_;
    List id_index_;
    List entry_hashes_; ///< Empty in a catalog that has none.
};

} // namespace assetninja
