#include "restat_tool/staging.hpp"

#include "core/folder.hpp"
#include "core/path.hpp"

#include <fmt/format.h>

namespace assetninja {
namespace {

/// What is at the destination now, if that is `wanted` already. Throws if it is something else and not ours.
std::optional<Snapshot> find_unchanged(const Destination& destination, const Hash& wanted) {
    const std::string file = destination.folder->file_of(destination.path);
    const FileStat stat = stat_link(file);
    if (!stat.exists()) {
        return std::nullopt;
    }
    const std::optional<Snapshot>& previous = destination.previous;
    std::optional<Snapshot> present;
    if (stat.is_file()) {
        present = previous && previous->stat == stat ? *previous : take_snapshot(file, stat);
    }
    if (present && present->hash == wanted) {
        return present;
    }
    if (!destination.folder->owns(destination.path) && !(present && previous && present->hash == previous->hash)) {
        throw Error(fmt::format("'{}' is in the way of a product: AssetNinja did not write it", file) +
                    note("move it away, or choose another OUTPUT_DIR"));
    }
    return std::nullopt;
}

/// Renames `output` if it can. A link is copied instead, or the product would change along with another file.
void put_in_place(const std::string& output, const Destination& destination) {
    const std::string file = destination.folder->file_of(destination.path);
    if (const FileStat stat = stat_link(output); stat.is_file() && !stat.has_other_names) {
        seal(output);
        if (move_file(output, file)) {
            return;
        }
    }
    const TemporaryFolder nearby(destination.folder->file_of(".assetninja-staging-"));
    const std::string copy = join(nearby.path(), "copy");
    copy_file(output, copy);
    seal(copy);
    if (!move_file(copy, file)) {
        throw Error(fmt::format("cannot replace '{}': it is on another file system than its OUTPUT_DIR", file));
    }
}

} // namespace

Staging::Staging(std::string folder, std::span<const DeclaredProduct> products)
    : folder_(std::move(folder)), products_(products) {
    make_folder(folder_);
    for (const DeclaredProduct& product : products) {
        outputs_.push_back(join(folder_, product.path));
        if (!parent_of(product.path).empty()) {
            make_folders(std::string(parent_of(outputs_.back())));
        }
    }
}

Staging::~Staging() {
    try {
        remove_tree(folder_);
        remove_tree(temp_dir());
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the next build clears what is left
    }
}

std::vector<Hash> Staging::hash_outputs() const {
    std::vector<Hash> hashes;
    for (size_t i = 0; i < outputs_.size(); ++i) {
        if (!stat_file(outputs_[i]).is_file()) {
            throw Error(fmt::format("the builder did not write its product '{}' (SubId {})", products_[i].path,
                                    format_as(products_[i].sub_id)));
        }
        hashes.push_back(hash_file(outputs_[i]));
    }
    return hashes;
}

std::vector<Snapshot> Staging::commit(std::span<const Hash> hashes, std::span<const Destination> destinations) const {
    std::vector<std::optional<Snapshot>> unchanged;
    for (size_t i = 0; i < outputs_.size(); ++i) {
        unchanged.push_back(find_unchanged(destinations[i], hashes[i]));
    }
    std::vector<Snapshot> products;
    for (size_t i = 0; i < outputs_.size(); ++i) {
        const Destination& destination = destinations[i];
        destination.folder->claim(destination.path);
        if (!unchanged[i]) {
            put_in_place(outputs_[i], destination);
        }
        products.push_back(unchanged[i]
                               ? *unchanged[i]
                               : Snapshot{stat_link(destination.folder->file_of(destination.path)), hashes[i]});
    }
    return products;
}

} // namespace assetninja
