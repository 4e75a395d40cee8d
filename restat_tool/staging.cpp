#include "restat_tool/staging.hpp"

#include "core/interrupt.hpp"
#include "core/path.hpp"

#include <fmt/format.h>

#include <set>

namespace assetninja {
namespace {

/// Throws if what is at the destination is neither `wanted` nor a product, in however altered a state.
void require_room(const Destination& destination, const Placed& present, const Hash& wanted) {
    const std::string file = destination.folder->file_of(destination.path);
    if (present.file.stat == destination.source) {
        throw Error(fmt::format("'{}' is in the way of a product: it is the source itself", file) +
                    note("keep sources out of the OUTPUT_DIR, also behind links"));
    }
    const Hash& hash = present.file.hash;
    // Among sources, what served as the product the last time may have been a source, which another now overrides.
    const bool is_as_last_time = destination.previous && hash == destination.previous->file.hash &&
                                 (destination.previous->is_ours || !destination.folder->has_sources());
    if (!present.is_ours && hash != wanted && !is_as_last_time && !destination.folder->is_listed(destination.path)) {
        destination.folder->fail_on_foreign_file(destination.path);
    }
}

/// Renames `output` if it can. A link is copied instead, or the product would change along with another file.
void put_in_place(const std::string& output, const Hash& hash, const Destination& destination,
                  const std::optional<Placed>& present) {
    ProductFolder& folder = *destination.folder;
    if (const FileStat stat = stat_link(output);
        stat.is_file() && !stat.has_other_names && folder.replace(destination.path, present, output, hash)) {
        return;
    }
    const TemporaryFolder nearby(folder.file_of(staging_prefix));
    const std::string copy = join(nearby.path(), "copy");
    copy_file(output, copy);
    if (!folder.replace(destination.path, present, copy, hash)) {
        throw Error(fmt::format("cannot replace '{}': it is on another file system than its OUTPUT_DIR",
                                folder.file_of(destination.path)));
    }
}

/// Empties `folder` in `root` except for the folders in `wanted`, and takes those that it finds out of `wanted`.
void clear_but_for(const std::string& root, const std::string& folder, std::set<std::string_view>& wanted) {
    for (const FolderEntry& entry : list_folder(join(root, folder))) {
        const std::string path = join(folder, entry.name);
        if (entry.kind == FileKind::folder && !entry.is_link && wanted.erase(path) > 0) {
            clear_but_for(root, path, wanted);
        } else {
            remove_tree(join(root, path));
        }
    }
}

} // namespace

StagingArea::StagingArea(std::string product_folder) : product_folder_(std::move(product_folder)) {
    TemporaryFolder::remove_all(join(product_folder_, staging_prefix));
}

std::string StagingArea::borrow() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
        if (!root_) {
            root_.emplace(join(product_folder_, staging_prefix));
        }
        idle_.push_back(join(root_->path(), std::to_string(count_++)));
        make_folder(idle_.back());
    }
    std::string folder = std::move(idle_.back());
    idle_.pop_back();
    return folder;
}

void StagingArea::give_back(std::string folder) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(folder));
}

Staging::Staging(StagingArea& area, std::span<const DeclaredProduct> products)
    : area_(area), folder_(area.borrow()), products_(products) {
    std::set<std::string_view> subfolders;
    for (const DeclaredProduct& product : products) {
        outputs_.push_back(join(folder_, product.path));
        for (auto above = parent_of(product.path); !above.empty(); above = parent_of(above)) {
            subfolders.insert(above);
        }
    }
    clear_but_for(folder_, "", subfolders);
    for (const std::string_view subfolder : subfolders) {
        make_folder(join(folder_, subfolder));
    }
    remove_tree(temp_dir());
}

Staging::~Staging() {
    area_.give_back(std::move(folder_));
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

std::vector<Placed> Staging::commit(std::span<const Hash> hashes, std::span<const Destination> destinations) const {
    std::vector<std::optional<Placed>> present;
    present.reserve(outputs_.size());
    for (size_t i = 0; i < outputs_.size(); ++i) {
        const Destination& destination = destinations[i];
        if (present.emplace_back(destination.folder->examine(destination.path, destination.previous))) {
            require_room(destination, *present[i], hashes[i]);
        }
    }
    const Uninterruptible all_or_none;
    std::vector<Placed> products;
    for (size_t i = 0; i < outputs_.size(); ++i) {
        const Destination& destination = destinations[i];
        if (present[i] && present[i]->file.digest() == Snapshot{stat_file(outputs_[i]), hashes[i]}.digest()) {
            if (!products.emplace_back(*present[i]).is_ours) {
                destination.folder->relist(destination.path, *present[i]);
            }
        } else {
            put_in_place(outputs_[i], hashes[i], destination, present[i]);
            products.push_back(
                {{stat_link(destination.folder->file_of(destination.path)), hashes[i]}, /*is_ours=*/true});
        }
    }
    return products;
}

} // namespace assetninja
