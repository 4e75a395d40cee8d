#include "builders/model/draco.hpp"

#include <assetninja/diagnostic.hpp>

#include <draco/compression/decode.h>

namespace assetninja::model {
namespace {

template <typename Number>
void fill(Stream& stream, const draco::PointAttribute& attribute, uint32_t points) {
    std::vector<Number> numbers(points * stream.width);
    for (uint32_t i = 0; i < points; ++i) {
        if (!attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(i)), static_cast<int8_t>(stream.width),
                                    &numbers[i * stream.width])) {
            throw Error("this is not valid glTF: an attribute in Draco's data does not fit its accessor");
        }
    }
    stream = Stream::of(numbers, stream.component, stream.width, stream.is_normalized);
}

} // namespace

void decode_draco(std::string_view bytes, const std::map<std::string, uint32_t>& ids, Primitive& primitive) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer); // A mesh is a kind of point cloud.
    if (!decoded.ok()) {
        throw Error("cannot unpack Draco's data: " + decoded.status().error_msg_string() +
                    note("the file may be damaged: export it again"));
    }
    const draco::PointCloud& cloud = *decoded.value();
    for (const auto& [name, id] : ids) {
        const draco::PointAttribute* attribute = cloud.GetAttributeByUniqueId(id);
        if (attribute == nullptr || cloud.num_points() == 0) {
            throw Error("this is not valid glTF: Draco's data has no attribute " + name);
        }
        Stream& stream = primitive.attributes.at(name);
        with_type(stream.component,
                  [&](auto stored) { fill<decltype(stored)>(stream, *attribute, cloud.num_points()); });
    }
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud)) {
        primitive.mode = Mode::triangles;
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex& corner : mesh->face(face)) {
                primitive.indices.push_back(corner.value());
            }
        }
    }
}

} // namespace assetninja::model
