#include "driver/rescue.hpp"

#include "core/path.hpp"
#include "restat_tool/published.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assetninja {

void rescue_edited_products(Workspace& workspace, const Platform& platform, std::vector<std::string_view> live_paths) {
    std::ranges::sort(live_paths);
    for (const Published& product : read_catalog_if_sound(workspace.products.file_of(platform.folder))) {
        if (std::ranges::binary_search(live_paths, product.path)) {
            continue;
        }
        const std::string place = join(platform.folder, product.path);
        const std::string file = workspace.products.file_of(place);
        if (workspace.products.holds(place) && !product.is_in(file)) {
            const std::string refuge = workspace.products.file_of(join(".assetninja-rescued", hash_file(file).hex()));
            make_folders(refuge);
            move_file(file, join(refuge, name_of(file)));
            const std::string message = "this is no longer a product, but it has been edited" +
                                        note(fmt::format("it was moved to '{}'", refuge));
            workspace.console.tell(std::array{Diagnostic{Severity::warning, message, file}});
        }
    }
}

} // namespace assetninja
