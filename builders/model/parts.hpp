// The products of a model, and their names.
#pragma once

#include "builders/model/document.hpp"

namespace assetninja::model {

/// Each list is in the order of the document's.
struct Parts {
    sdk::Product scene;
    std::vector<std::vector<sdk::Product>> meshes; ///< A mesh, and then its LODs.
    std::vector<sdk::Product> materials;
    std::vector<sdk::Product> skins;
    std::vector<sdk::Product> animations;
    std::map<size_t, sdk::Product> images; ///< Those that are embedded and used. They are intermediate.
};

Parts name_parts(const Document& document, const std::string& source, const Options& options);

} // namespace assetninja::model
