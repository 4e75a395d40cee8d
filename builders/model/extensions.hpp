#pragma once

#include "builders/model/document.hpp"

namespace assetninja::model {

constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// The second has further codecs, which only a newer meshoptimizer reads.
constexpr std::array<std::string_view, 2> meshopt_extensions{"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// Each gives a texture an image in a further format.
constexpr std::array<std::string_view, 2> image_extensions{"EXT_texture_webp", "KHR_texture_basisu"};

/// An unknown extension may hold indices, which mean something else once a model is split. So each is removed and
/// noted as a loss, or refused if the model requires it.
void remove_unknown_extensions(Document& document, const Options& options);

/// The names of the extensions anywhere in `json`.
std::set<std::string> list_extensions(Json& json);

/// The object in `owner` for references to other products: see formats/model.hpp.
Json& links_of(Json& owner);

} // namespace assetninja::model
