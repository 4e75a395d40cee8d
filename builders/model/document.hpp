// A model as glTF, whatever its source's format. It stays JSON, so that what this builder has no reason to touch
// reaches the products as it is.
#pragma once

#include "builders/model/options.hpp"

#include <nlohmann/json.hpp>

namespace assetninja::model {

/// The member `key` of `object`. If there is none, null, which a loop takes for an empty list.
const Json& member(const Json& object, std::string_view key);

class Document {
public:
    /// From the bytes of a GLB file, or the text of a .gltf file.
    Document(sdk::Request& request, std::string bytes);

    /// One of the lists at the top, such as "meshes".
    const Json& list(std::string_view name) const { return member(json, name); }

    /// Refuses an index that is not in the list.
    size_t index(std::string_view list_name, const Json& number) const;
    const Json& at(std::string_view list_name, const Json& number) const;

    /// The bytes of a buffer view. A buffer is read at its first use.
    std::string_view view(const Json& number);

    /// Returns the number of a new buffer view.
    size_t add_view(std::string bytes);

    /// The source paths of the buffers that are files.
    std::vector<std::string> buffer_files() const;

    Json json;
    bool is_imported = false;            ///< From OBJ or FBX.
    std::vector<std::string> side_files; ///< That the import has read.
    std::set<std::string> losses;        ///< What the source has, and the products will not.
    std::set<std::string> guesses;       ///< Warnings of what the source leaves open.

private:
    std::string_view buffer(size_t number);
    std::string file_of(const Json& buffer) const;

    sdk::Request* request_;
    std::map<size_t, std::string> buffers_;
};

} // namespace assetninja::model
