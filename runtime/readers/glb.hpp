// What the readers of a model's products share: the container, and the parts of glTF that several of them have.
#pragma once

#include "json.hpp"

#include <assetninja/readers/accessor.hpp>
#include <assetninja/readers/transform.hpp>

namespace assetninja::readers {

struct GlbChunks {
    std::string_view json;
    ByteView binary;
};

Read<GlbChunks> split_glb(ByteView bytes);

struct Glb {
    Field root;
    GlbChunks chunks;
    std::shared_ptr<const std::vector<std::byte>> unpacked; ///< The second buffer, which a compressed product has.

    /// The item of a top-level list that `number` names.
    Field at(std::string_view list, const Field& number) const { return root[list].at(number.number()); }

    /// It has no elements if it is faulty.
    Accessor accessor(const Field& number) const;

    /// They must have `count` elements each, or if that is not given, equally many.
    Attributes attributes(const Field& numbers, std::optional<std::uint32_t> count = {}) const;
};

/// Decodes the compressed buffer views. Returns null if there are none.
std::shared_ptr<const std::vector<std::byte>> unpack_views(const Field& root, ByteView binary);

template <class Product>
Read<Product> read_glb(ByteView bytes, Product (*read)(const Glb&)) {
    const Read<GlbChunks> chunks = split_glb(bytes);
    if (!chunks) {
        return chunks.error();
    }
    JsonDocument document(chunks->json);
    return document.finish(read(Glb{document.root(), *chunks, unpack_views(document.root(), chunks->binary)}));
}

Field links_of(const Field& object);
Transform transform_of(const Field& node);

} // namespace assetninja::readers
