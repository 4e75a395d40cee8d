#include "builders/model/tangents.hpp"

#include "builders/model/vectors.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace assetninja::model {
namespace {

std::vector<Vector> vectors_of(const Stream& stream) {
    const std::vector<float> values = stream.values();
    std::vector<Vector> vectors;
    vectors.reserve(stream.count());
    for (size_t i = 0; i < values.size(); i += stream.width) {
        vectors.emplace_back(values[i], values[i + 1], stream.width > 2 ? values[i + 2] : 0);
    }
    return vectors;
}

void add_flat_normals(Primitive& primitive) {
    primitive.gather(primitive.indices);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    const std::vector<Vector> corners = vectors_of(primitive.attributes.at("POSITION"));
    std::vector<Vector> normals;
    for (size_t i = 0; i < corners.size(); i += 3) {
        normals.insert(normals.end(), 3,
                       unit_or(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]), {0, 0, 1}));
    }
    primitive.attributes["NORMAL"] = Stream::of(normals, Component::real, 3);
}

} // namespace

void add_tangents(Primitive& primitive, const std::string& uv_set) {
    Attributes& attributes = primitive.attributes;
    if (!attributes.contains("NORMAL")) {
        add_flat_normals(primitive);
    }
    std::vector<uint32_t>& indices = primitive.indices;
    const std::vector<Stream*> streams{&attributes.at("POSITION"), &attributes.at("NORMAL"), &attributes.at(uv_set)};
    const std::vector<uint32_t> groups = number_equal_vertices(indices, streams);
    const std::vector<Vector> positions = vectors_of(*streams[0]);
    const std::vector<Vector> uvs = vectors_of(*streams[2]);
    std::vector<Vector> normals = vectors_of(*streams[1]);
    std::ranges::transform(normals, normals.begin(), [](const Vector& normal) { return unit_or(normal, {0, 0, 1}); });

    // Each vertex becomes two: an even one for plain faces, and an odd one for mirrored faces.
    std::vector<Vector> sums(2 * positions.size());
    for (size_t first = 0; first < indices.size(); first += 3) {
        const std::array face{indices[first], indices[first + 1], indices[first + 2]};
        const Vector uv_b = uvs[face[1]] - uvs[face[0]];
        const Vector uv_c = uvs[face[2]] - uvs[face[0]];
        const float area = glm::cross(uv_b, uv_c).z;
        const Vector along_u =
            ((positions[face[1]] - positions[face[0]]) * uv_c.y - (positions[face[2]] - positions[face[0]]) * uv_b.y) *
            static_cast<float>((area > 0) - (area < 0));
        const uint32_t is_mirrored = area > 0 ? 1 : 0; // in glTF, v runs down the image
        for (size_t corner = 0; corner < 3; ++corner) {
            const uint32_t vertex = face[corner];
            const auto edge = [&](size_t step) {
                return flatten(positions[face[(corner + step) % 3]] - positions[vertex], normals[vertex]);
            };
            const float angle = angle_between(edge(1), edge(2));
            sums[2 * groups[vertex] + is_mirrored] += flatten(along_u, normals[vertex]) * angle;
            indices[first + corner] = 2 * vertex + is_mirrored;
        }
    }

    std::vector<uint32_t> places;
    std::vector<float> tangents;
    std::vector<uint32_t> numbers(sums.size(), ~0U);
    for (uint32_t& index : indices) {
        if (numbers[index] == ~0U) {
            numbers[index] = places.size();
            const uint32_t vertex = places.emplace_back(index / 2);
            const Vector tangent = unit_or(sums[2 * groups[vertex] + index % 2], any_tangent(normals[vertex]));
            tangents.insert(tangents.end(), {tangent.x, tangent.y, tangent.z, index % 2 == 0 ? 1.0F : -1.0F});
        }
        index = numbers[index];
    }
    primitive.gather(places);
    attributes["TANGENT"] = Stream::of(tangents, Component::real, 4);
}

} // namespace assetninja::model
