#include "driver/workspace.hpp"

#include "core/path.hpp"
#include "generator/walk.hpp"

#include <fmt/format.h>

namespace assetninja {
namespace {

constexpr std::string_view staging_prefix = ".assetninja-staging-";

std::unique_ptr<File> lock_folders(const Target& target) {
    make_folders(target.output_dir);
    make_folders(target.state_dir);
    auto file = std::make_unique<File>(join(target.output_dir, lock_file_name), File::Mode::append);
    file->lock([&] {
        Console::print(fmt::format("{}: waiting for another build of '{}'\n", target.name, target.output_dir));
    });
    return file;
}

/// Removes what a killed build has left.
void remove_litter(const std::string& folder, std::string_view prefix) {
    for (const FolderEntry& entry : list_folder(folder)) {
        if (entry.name.starts_with(prefix)) {
            remove_tree(join(folder, entry.name));
        }
    }
}

} // namespace

Workspace::Workspace(const Target& built, unsigned parallel_jobs)
    : lock_(lock_folders(built)), target(built), threads(parallel_jobs), records(join(built.state_dir, "records.db")),
      products(built.output_dir), intermediates(built.intermediate_root()) {
    remove_litter(target.output_dir, staging_prefix);
    remove_litter(target.intermediate_root(), staging_prefix);
    remove_litter(target.state_dir, server_folder_prefix);
    set_working_folder(target.state_dir); // for Ninja, and for the server's short address
}

Workspace::~Workspace() {
    records.try_to_save();
}

std::string Workspace::new_staging_folder() {
    std::call_once(has_staging_, [&] { staging_.emplace(join(target.output_dir, staging_prefix)); });
    return join(staging_->path(), std::to_string(staging_count_++));
}

} // namespace assetninja
