// CMake's install(DIRECTORY) would leave dead products behind, and skip a changed file whose time is close to the
// installed one's. Here the bytes decide, and the installed catalog says what an earlier install put there.

#include "cmake_steps/steps.hpp"
#include "core/folder.hpp"
#include "core/path.hpp"
#include "generator/plan/conflicts.hpp"
#include "restat_tool/published.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assetninja {
namespace {

void remove_dead_products(const std::string& destination, const std::vector<Published>& live) {
    for (const Published& product : read_catalog_if_sound(destination)) {
        const std::string file = normalize(join(destination, product.path));
        if (!std::ranges::binary_search(live, product.path, {}, &Published::path) && is_inside(file, destination) &&
            product.is_in(file)) {
            remove_file(file);
            std::string_view folder = parent_of(file);
            while (folder != destination && remove_folder_if_empty(std::string(folder))) {
                folder = parent_of(folder);
            }
        }
    }
}

} // namespace

void install_products(const std::string& products, const std::string& destination) {
    const std::string root = real_path(destination);
    const std::string catalog = join(products, formats::catalog_file_name);
    std::vector<Published> files = choose_products(products, {"*"});
    make_folders(root);
    remove_dead_products(root, files);
    files.push_back(
        {.path = std::string(formats::catalog_file_name), .size = stat_file(catalog).size, .hash = hash_file(catalog)});

    const TemporaryFolder staging(join(root, ".assetninja-install-"));
    const std::string copy = join(staging.path(), "copy");
    for (const Published& product : files) {
        const std::string from = join(products, product.path);
        const std::string to = join(root, product.path);
        if (!product.is_in(to) || stat_file(to).is_executable != stat_file(from).is_executable) {
            copy_file(from, copy);
            if (hash_file(copy) != product.hash) {
                throw Error(fmt::format("'{}' has changed since it was built", from) + note("build again"));
            }
            set_permissions(copy, stat_file(from).is_executable ? 0755 : 0644);
            make_folders(std::string(parent_of(to)));
            if (!move_file(copy, to)) {
                throw Error(fmt::format("cannot install '{}': it is on another file system than '{}'", to, root));
            }
        }
        fmt::print("{}\n", product.path);
    }
}

} // namespace assetninja
