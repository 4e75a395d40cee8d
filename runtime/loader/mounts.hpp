#pragma once

#include "edition.hpp"

namespace assetninja::loading {

/// What the mounts say of a name: a product and where it is, or an error, or neither.
struct Listing {
    std::shared_ptr<const ProductInfo> product;
    std::shared_ptr<const Edition> edition;
    std::string error;
};

inline std::string not_mounted(const AssetName& name) {
    return name.text() + ": no mount has this product";
}

/// The newest edition of each mount, as one list of products in which later mounts win.
class Mounts {
public:
    Result<void, LoadError> add(const std::filesystem::path& place);
    Result<void, LoadError> add(const EmbeddedProducts& products);
    bool remove(const std::filesystem::path& place);

    /// Takes up the catalogs and packs that have been replaced. One that cannot be read is reported once, and its last
    /// edition stays.
    std::vector<LoadError> refresh();

    /// Rises with each change.
    std::uint64_t revision() const { return revision_; }

    Listing find(const AssetName& name) const;

private:
    struct Mount {
        std::filesystem::path place;   ///< As it was given. Empty for embedded products.
        std::filesystem::path watched; ///< The catalog or the pack.
        bool is_pack = false;
        FileStamp seen{};
        std::string error; ///< Of the last try to open it.
        std::shared_ptr<const Edition> edition;
    };

    Result<void, LoadError> open(Mount& mount);

    std::vector<Mount> mounts_;
    std::uint64_t revision_ = 0;
};

} // namespace assetninja::loading
