// A model as glTF, whatever its source's format. It stays JSON, so that what this builder has no reason to touch
// reaches the products as it is.
#pragma once

#include "builders/model/options.hpp"
#include "builders/model/stream.hpp"

#include <nlohmann/json.hpp>

namespace assetninja::model {

/// The member `key` of `object`. If there is none, null, which a loop takes for an empty list.
const Json& member(const Json& object, std::string_view key);

/// Of the arrays that the builder makes for one model by importing it or by unpacking its views.
constexpr uint64_t most_unpacked_bytes = uint64_t{4} << 30U;

class Document {
public:
    /// An empty one, for an import to fill.
    explicit Document(sdk::Request& request) : is_imported(true), request_(&request) {}

    /// From the bytes of a GLB file, or the text of a .gltf file.
    Document(sdk::Request& request, std::string bytes);

    /// One of the lists at the top, such as "meshes".
    const Json& list(std::string_view name) const { return member(json, name); }

    /// Refuses an index that is not in the list.
    size_t index(std::string_view list_name, const Json& number) const;
    const Json& at(std::string_view list_name, const Json& number) const;

    /// The bytes of a buffer view. A buffer is read, and a compressed view is unpacked, at its first use.
    std::string_view view(const Json& number);

    /// Returns the number of a new buffer view.
    size_t add_view(std::string bytes);

    /// Returns the number of a new accessor. It can be read only once, since that moves the stream out again.
    size_t add_accessor(Stream stream);

    /// Returns the stream if `add_accessor` has made this accessor.
    std::optional<Stream> take_stream(const Json& number);

    /// The source paths of the buffers that are files.
    std::vector<std::string> buffer_files() const;

    Json json;
    bool is_imported = false;            ///< From OBJ or FBX.
    std::vector<std::string> side_files; ///< That the import has read.
    std::set<std::string> losses;        ///< What the source has, and the products will not.
    std::set<std::string> guesses;       ///< Warnings of what the source leaves open.

private:
    std::string_view buffer(size_t number);
    std::string_view range_of(const Json& view, size_t number);
    std::string unpack(const Json& packed, size_t number);
    std::string file_of(const Json& buffer) const;

    sdk::Request* request_;
    std::map<size_t, std::string> buffers_;
    std::map<size_t, std::string> unpacked_views_;
    uint64_t unpacked_bytes_ = 0;
    std::map<size_t, Stream> streams_; ///< By accessor.
};

/// The number of each node's parent, for those that have one.
std::map<size_t, size_t> find_parents(const Document& document);

} // namespace assetninja::model
