// Writing the catalog of a folder of products.
#pragma once

#include "restat_tool/staging.hpp"

namespace assetninja {

/// New contents for the catalogs.
struct CatalogUpdate {
    /// The sources that `catalogs` are about, sorted. What the catalogs on disk say about others stays. If the list is
    /// absent, `catalogs` cover all sources.
    std::optional<std::vector<std::string>> sources;
    std::vector<std::string> catalogs; ///< The bytes for each platform.
};

/// Brings the catalog at `place` up to date with one platform's part of an update, unless that changes nothing. `known`
/// is the file as the last build left it, and is kept up to date.
void write_catalog(ProductFolder& folder, StagingArea& area, const std::string& place, std::string bytes,
                   const std::optional<std::vector<std::string>>& sources, Snapshot& known);

} // namespace assetninja
