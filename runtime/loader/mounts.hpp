#pragma once

#include "mount_snapshot.hpp"

namespace assetninja::loading {

/// What the mounts say of a name: a product and where it is, or an error, or neither.
struct Listing {
    std::shared_ptr<const ProductInfo> product;
    std::shared_ptr<const MountSnapshot> snapshot;
    std::string error;
};

/// The products that were added, removed or changed. Without a list, any may have been.
using ChangedProducts = std::optional<std::vector<ProductKey>>;

/// The newest snapshot of each mount, as one list of products in which later mounts win.
class Mounts {
public:
    Result<void, LoadError> add(const std::filesystem::path& place);
    Result<void, LoadError> add(const EmbeddedProducts& products);
    bool remove(const std::filesystem::path& place);

    struct Refresh {
        bool has_new_snapshot = false;
        ChangedProducts changed{std::in_place};
        std::vector<LoadError> errors;

        /// The replaced snapshots whose files may be large. The system frees a replaced file when it is closed, which
        /// can take longer than a frame.
        std::vector<std::shared_ptr<const MountSnapshot>> slow_to_close;
    };

    /// Takes up the catalogs and packs that have been replaced. One that cannot be read is reported once, and its last
    /// snapshot stays. `look_ups` is how many the caller saves if it learns what has changed.
    Refresh refresh(std::size_t look_ups);

    Listing find(const AssetName& name) const;

    /// The message for a name that `find` does not know.
    std::string describe_absence(const AssetName& name) const;

private:
    struct Mount {
        std::filesystem::path place;   ///< As it was given. Empty for embedded products.
        std::filesystem::path watched; ///< The catalog or the pack.
        bool is_pack = false;
        FileStamp seen{};
        std::string error; ///< Of the last try to open it.
        std::shared_ptr<const MountSnapshot> snapshot;
    };

    static Result<void, LoadError> open(Mount& mount);

    std::vector<Mount> mounts_;
};

} // namespace assetninja::loading
