// The restat step. A builder writes into a staging folder, and only the products whose bytes differ move from there
// to their place. The others keep their modification time, which is how Ninja knows to prune their dependents.
#pragma once

#include "builders/host/declarations.hpp"
#include "core/snapshot.hpp"
#include "restat_tool/product_folder.hpp"

#include <span>

namespace assetninja {

struct Destination {
    ProductFolder* folder = nullptr;
    std::string path;
    std::optional<Snapshot> previous; ///< What the job left there the last time.
};

/// The files of one run of one job. What is left of them is removed with the object.
class Staging {
public:
    /// `folder` must not exist yet.
    Staging(std::string folder, std::span<const DeclaredProduct> products);
    Staging(const Staging&) = delete;
    ~Staging();

    /// Where to write each product.
    const std::vector<std::string>& outputs() const { return outputs_; }
    std::string temp_dir() const { return folder_ + ".temp"; }

    /// Throws if an output was not written.
    std::vector<Hash> hash_outputs() const;

    /// Puts each changed product in its place, atomically. If a user's file is at any of the places, it throws before
    /// it has touched one.
    std::vector<Snapshot> commit(std::span<const Hash> hashes, std::span<const Destination> destinations) const;

private:
    std::string folder_;
    std::span<const DeclaredProduct> products_;
    std::vector<std::string> outputs_;
};

} // namespace assetninja
