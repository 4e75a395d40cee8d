#include "cmake_steps/steps.hpp"
#include "driver/rescue.hpp"
#include "generator/project/walk.hpp"

#include <fmt/format.h>

namespace assetninja {

void clean_target(const std::string& target_file) {
    const Target target = load_target(target_file);
    Workspace workspace(target, 1);
    workspace.load();
    for (const Platform& platform : target.platforms) {
        rescue_edited_products(workspace, platform, {});
    }
    // Nothing has been marked as kept or used, so all of it goes.
    const size_t removed = workspace.products.sweep();
    workspace.intermediates.sweep();
    workspace.records.save_and_trim();
    remove_file(workspace.products.list_file());
    remove_file(workspace.products.file_of(output_folder_marker));
    fmt::print("{}: {} files removed\n", target.name, removed);
}

} // namespace assetninja
