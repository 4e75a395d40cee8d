#include "cmake_steps/steps.hpp"
#include "driver/workspace.hpp"

#include <fmt/format.h>

namespace assetninja {

void clean_target(const std::string& target_file) {
    const Target target = load_target(target_file);
    Workspace workspace(target, 1);
    remove_index(target);
    workspace.records.load();
    workspace.relist_lost_products();
    // Nothing has been marked as kept or used, so all of it goes. The lock stays, since a build may be waiting on it.
    const size_t removed = workspace.products.sweep();
    remove_tree(target.intermediate_root());
    workspace.records.save_and_trim();
    remove_file(workspace.products.list_file());
    fmt::print("{}: {} files removed\n", target.name, removed);
}

} // namespace assetninja
