// The restat step. A builder writes into a staging folder, and only the products whose bytes or executable bit differ
// move from there to their place. The others keep their modification time, which is how Ninja knows to prune their
// dependents.
#pragma once

#include "core/folder.hpp"
#include "core/snapshot.hpp"
#include "host/declarations.hpp"
#include "restat_tool/product_folder.hpp"

#include <span>

namespace assetninja {

struct Destination {
    ProductFolder* folder = nullptr;
    std::string path;
    std::optional<Placed> previous; ///< What the job left there the last time.
    FileStat source;                ///< The stat of the job's source, which a link could have put at this very place.
};

/// Lends folders to stage in. They are reused with the subfolders that they have, since making and removing those would
/// cost more than a small job does. Nothing is made on disk before the first is needed. Any thread may call it.
class StagingArea {
public:
    /// Removes what killed builds have left in `product_folder`.
    explicit StagingArea(std::string product_folder);

    std::string borrow();
    void give_back(std::string folder);

private:
    std::string product_folder_;
    std::mutex mutex_;
    std::optional<TemporaryFolder> root_;
    std::vector<std::string> idle_;
    size_t count_ = 0;
};

/// The files of one run of one job.
class Staging {
public:
    Staging(StagingArea& area, std::span<const DeclaredProduct> products);
    Staging(const Staging&) = delete;
    ~Staging();

    /// Returns where to write each product.
    const std::vector<std::string>& outputs() const { return outputs_; }
    std::string temp_dir() const { return folder_ + ".temp"; }

    /// Throws if an output was not written.
    std::vector<Hash> hash_outputs() const;

    /// Puts each changed product in its place, atomically. If a user's file is at any of the places, it throws before
    /// it has touched one.
    std::vector<Placed> commit(std::span<const Hash> hashes, std::span<const Destination> destinations) const;

private:
    StagingArea& area_;
    std::string folder_;
    std::span<const DeclaredProduct> products_;
    std::vector<std::string> outputs_;
};

} // namespace assetninja
