#include "glb.hpp"

#include "bytes.hpp"

#include <assetninja/formats/model.hpp>

#ifdef ASSETNINJA_HAS_MESHOPT
#include <assetninja/formats/meshopt.hpp>
#endif

namespace assetninja::readers {
namespace {

using formats::GlbChunk;
using formats::GlbHeader;

std::optional<ByteView> chunk_at(ByteView bytes, std::uint64_t offset, std::uint32_t type) {
    const auto chunk = load<GlbChunk>(bytes, offset);
    return chunk && chunk->type == type ? slice(bytes, offset + sizeof(GlbChunk), chunk->size) : std::nullopt;
}

std::uint32_t width_of(const std::string& type) {
    return type == "SCALAR" ? 1
           : type == "VEC2" ? 2
           : type == "VEC3" ? 3
           : type == "VEC4" ? 4
           : type == "MAT4" ? 16
                            : 0;
}

} // namespace

Read<GlbChunks> split_glb(ByteView bytes) {
    const auto header = load<GlbHeader>(bytes, 0);
    if (!header || header->magic != GlbHeader().magic || header->version != GlbHeader().version) {
        return ReadError{"this is not a GLB file of version 2"};
    }
    if (header->size > bytes.size()) {
        return cut_short();
    }
    const auto json = chunk_at(bytes, sizeof(GlbHeader), GlbChunk::json);
    const std::uint64_t end = sizeof(GlbHeader) + sizeof(GlbChunk) + json.value_or(ByteView()).size();
    const auto binary = end == bytes.size() ? ByteView() : chunk_at(bytes, end, GlbChunk::binary);
    if (!json || !binary) {
        return ReadError{"its chunks are damaged"};
    }
    return GlbChunks{as_text(*json), *binary};
}

std::shared_ptr<const std::vector<std::byte>> unpack_views(const Field& root, [[maybe_unused]] ByteView binary) {
    if (root["buffers"].items().size() < 2) {
        return nullptr;
    }
#ifdef ASSETNINJA_HAS_MESHOPT
    const Field size = root["buffers"].at(1)["byteLength"];
    if (!size.expect(size.number() <= formats::MeshoptLayout::best_ratio * binary.size(),
                     "is more than can be packed")) {
        return nullptr;
    }
    auto unpacked = std::make_shared<std::vector<std::byte>>(size.number());
    std::uint64_t end = 0;
    for (const Field& view : root["bufferViews"].items()) {
        const Field json = view["extensions"][formats::meshopt_extension];
        const formats::MeshoptLayout layout{json["mode"].text(), json["filter"].text("NONE"), json["count"].number(),
                                            json["byteStride"].number()};
        const auto packed = slice(binary, json["byteOffset"].number(0), json["byteLength"].number());
        const std::uint32_t start = view["byteOffset"].number(0);
        const bool fits = start >= end && start % 4 == 0 && slice(*unpacked, start, layout.size());
        if (!json.expect(packed && fits && layout.is_possible(packed->size()) &&
                             layout.decode(*packed, &(*unpacked)[start]),
                         "has damaged data")) {
            return nullptr;
        }
        end = start + layout.size();
    }
    return unpacked;
#else
    root["buffers"].expect(false, "are compressed, and the readers were built without meshoptimizer");
    return nullptr;
#endif
}

Accessor Glb::accessor(const Field& number) const {
    const Field json = at("accessors", number);
    const Field view = at("bufferViews", json["bufferView"]);
    Accessor accessor;
    accessor.component = Component{json["componentType"].number()};
    accessor.width = width_of(json["type"].text());
    accessor.is_normalized = json["normalized"].flag(false);
    accessor.count = json["count"].number();
    const std::uint32_t element_size = size_of(accessor.component) * accessor.width;
    accessor.stride = view["byteStride"].number(element_size);

    accessor.unpacked = view["buffer"].number(0) != 0 ? unpacked : nullptr;
    const auto viewed =
        slice(accessor.unpacked ? *unpacked : chunks.binary, view["byteOffset"].number(0), view["byteLength"].number());
    const std::uint64_t size = std::uint64_t{accessor.count} * accessor.stride;
    const auto bytes = viewed ? slice(*viewed, json["byteOffset"].number(0), size) : std::nullopt;
    if (!number.expect(element_size != 0 && !json["sparse"], "has a type that the model builder never writes") ||
        !number.expect(accessor.count != 0, "is empty") ||
        !number.expect(accessor.stride >= element_size, "has elements that overlap") ||
        !number.expect(bytes.has_value(), "reaches past its data")) {
        return {};
    }
    accessor.bytes = *bytes;
    return accessor;
}

Attributes Glb::attributes(const Field& numbers, std::optional<std::uint32_t> count) const {
    Attributes attributes;
    for (const Field& number : numbers.members()) {
        const Accessor& added = attributes[std::string(number.key())] = accessor(number);
        count = count.value_or(added.count);
        number.expect(added.count == count, "is not as long as the other attributes");
    }
    return attributes;
}

Field links_of(const Field& object) {
    return object["extensions"][formats::model_links_extension];
}

Transform transform_of(const Field& node) {
    Transform transform;
    node["translation"].fill(transform.translation);
    node["rotation"].fill(transform.rotation);
    node["scale"].fill(transform.scale);
    return transform;
}

} // namespace assetninja::readers
