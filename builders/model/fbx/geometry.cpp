#include "builders/model/fbx/geometry.hpp"

#include <assetninja/diagnostic.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace assetninja::model::fbx {
namespace {

/// The layers of one kind, such as the UV sets, in the order of their numbers.
std::vector<const Record*> list_layers(const Object& geometry, std::string_view kind) {
    std::vector<const Record*> layers;
    for (const Record& child : geometry.record->children) {
        if (child.name == kind) {
            layers.push_back(&child);
        }
    }
    std::ranges::stable_sort(layers, {}, [](const Record* layer) { return layer->field().integer; });
    return layers;
}

std::string_view mapping_of(const Record& layer) {
    return layer["MappingInformationType"].field().bytes;
}

std::vector<const Record*> list_uv_layers(const Object& geometry) {
    std::vector<const Record*> layers = list_layers(geometry, "LayerElementUV");
    std::erase_if(layers, [](const Record* layer) { return !(*layer)["UV"]; });
    return layers;
}

/// A layer has an item for each corner, point or face, or one for all. The item is a value, or the index of one.
CornerValues read_layer(const Record& layer, std::string_view values, std::string_view indices, size_t width,
                        const Topology& topology) {
    CornerValues result{width, layer[values].numbers<float>(), std::vector<uint32_t>(topology.corners.size())};
    const std::string_view mapping = mapping_of(layer);
    if (mapping == "ByPolygonVertex") {
        std::iota(result.indices.begin(), result.indices.end(), 0);
    } else if (mapping == "ByVertice" || mapping == "ByVertex" || mapping == "ByControlPoint") {
        result.indices = topology.corners;
    } else if (mapping == "ByPolygon") {
        for (uint32_t i = 0; i < topology.faces.size(); ++i) {
            std::fill_n(&result.indices[topology.faces[i].first], topology.faces[i].size, i);
        }
    } else if (mapping != "AllSame") {
        result.values.clear();
    }
    const bool is_indexed = layer["ReferenceInformationType"].field().bytes != "Direct" && layer[indices];
    const std::vector<int32_t> table = is_indexed ? layer[indices].numbers<int32_t>() : std::vector<int32_t>();
    const size_t count = result.values.size() / width;
    result.values.resize(count * width);
    for (uint32_t& index : result.indices) {
        index = !is_indexed ? index : index < table.size() ? static_cast<uint32_t>(table[index]) : no_index;
        index = index < count ? index : no_index; // Maya writes -1 for a corner that has no value.
    }
    return result;
}

std::vector<Vector> read_points(const Object& geometry, const glm::dmat4& placement, const std::string& what) {
    const std::vector<double> numbers = geometry[geometry.subkind == "Line" ? "Points" : "Vertices"].numbers<double>();
    std::vector<Vector> points;
    points.reserve(numbers.size() / 3);
    for (size_t i = 0; i + 2 < numbers.size(); i += 3) {
        const Vector& point =
            points.emplace_back(placement * glm::dvec4(numbers[i], numbers[i + 1], numbers[i + 2], 1));
        if (!std::isfinite(point.x + point.y + point.z)) {
            throw Error(what + " has a vertex that is infinite or not a number");
        }
    }
    return points;
}

void transform_all(CornerValues& directions, const glm::mat3& matrix) {
    for (size_t i = 0; i < directions.values.size() / 3; ++i) {
        const Vector turned = matrix * directions.vector(i);
        std::memcpy(&directions.values[3 * i], &turned, sizeof(turned));
    }
}

/// glTF has no binormal, but a sign that says on which side of the normal and the tangent it lies.
CornerValues join_tangents(const CornerValues& normals, const CornerValues& tangents, const CornerValues& binormals) {
    CornerValues joined{.width = 4, .indices = std::vector(normals.indices.size(), no_index)};
    joined.values.reserve(4 * normals.indices.size());
    for (size_t corner = 0; corner < normals.indices.size(); ++corner) {
        const auto of = [&](const CornerValues& all) {
            return all.indices[corner] != no_index ? all.vector(all.indices[corner]) : Vector();
        };
        if (normals.indices[corner] != no_index) {
            const Vector normal = of(normals);
            const Vector tangent = unit_or(flatten(of(tangents), normal), any_tangent(normal));
            const float side = glm::dot(glm::cross(normal, tangent), of(binormals)) < 0 ? -1 : 1;
            joined.indices[corner] = static_cast<uint32_t>(joined.values.size() / 4);
            joined.values.insert(joined.values.end(), {tangent.x, tangent.y, tangent.z, side});
        }
    }
    return joined;
}

/// Returns a group for each face, or nothing if the mesh is flat.
std::vector<uint32_t> read_smoothing(const Object& geometry, const Topology& topology, const std::string& what,
                                     std::set<std::string>& losses) {
    const Record& layer = geometry["LayerElementSmoothing"];
    const std::vector<int32_t> items = layer["Smoothing"].numbers<int32_t>();
    const auto smooth = static_cast<size_t>(std::ranges::count_if(items, [](int32_t item) { return item != 0; }));
    std::vector<uint32_t> groups;
    if (smooth > 0 && mapping_of(layer) == "ByPolygon") {
        groups.assign(items.begin(), items.end());
        groups.resize(topology.faces.size());
    } else if (smooth > 0) {
        groups.assign(topology.faces.size(), 1);
        if (smooth < items.size()) {
            losses.insert("the hard edges of " + what + note("export it with its normals"));
        }
    }
    return groups;
}

/// Makes a mirrored surface face outwards again. Each face keeps its first corner, and so its diagonal.
void reverse_faces(Surface& surface, std::span<const Face> faces) {
    const auto reverse = [&](std::vector<uint32_t>& list) {
        for (const Face& face : faces) {
            std::ranges::reverse(std::span(list).subspan(face.first + 1, face.size - 1));
        }
    };
    reverse(surface.corners);
    for (auto& [name, attribute] : surface.by_corner) {
        reverse(attribute.indices);
    }
}

void read_uvs_and_colors(const Object& geometry, const Topology& topology, Surface& surface) {
    size_t number = 0;
    for (const Record* layer : list_uv_layers(geometry)) {
        CornerValues uvs = read_layer(*layer, "UV", "UVIndex", 2, topology);
        for (size_t i = 0; i < uvs.values.size(); ++i) {
            const float value = std::isfinite(uvs.values[i]) ? uvs.values[i] : 0;
            uvs.values[i] = i % 2 == 0 ? value : 1 - value; // In glTF, v runs down the image.
        }
        // glTF allows no gap among the sets of a primitive, so every corner needs a value.
        std::ranges::replace(uvs.indices, no_index, static_cast<uint32_t>(uvs.values.size() / 2));
        uvs.values.insert(uvs.values.end(), {0, 1});
        surface.by_corner["TEXCOORD_" + std::to_string(number++)] = std::move(uvs);
    }
    number = 0;
    for (const Record* layer : list_layers(geometry, "LayerElementColor")) {
        CornerValues colors = read_layer(*layer, "Colors", "ColorIndex", 4, topology);
        if (colors.values.empty()) {
            continue;
        }
        for (size_t i = 0; i < colors.values.size(); ++i) {
            const float value = std::fmin(std::fmax(colors.values[i], 0.0F), 1.0F);
            colors.values[i] = i % 4 == 3 ? value : to_linear(value);
        }
        std::ranges::replace(colors.indices, no_index, static_cast<uint32_t>(colors.values.size() / 4));
        colors.values.insert(colors.values.end(), 4, 1);
        surface.by_corner["COLOR_" + std::to_string(number++)] = std::move(colors);
    }
}

} // namespace

Topology read_topology(const Object& geometry) {
    const bool is_line = geometry.subkind == "Line";
    const std::vector<int32_t> indices = geometry[is_line ? "PointsIndex" : "PolygonVertexIndex"].numbers<int32_t>();
    Topology topology;
    topology.corners.resize(indices.size());
    topology.faces.reserve(indices.size() / 3);
    uint32_t first = 0;
    for (uint32_t i = 0; i < indices.size(); ++i) {
        // The last corner of a face has its bits flipped.
        topology.corners[i] = static_cast<uint32_t>(indices[i] < 0 ? ~indices[i] : indices[i]);
        const bool is_last = indices[i] < 0 || i + 1 == indices.size();
        if (is_line ? !is_last : is_last) {
            topology.faces.push_back(is_line ? Face{i, 2} : Face{first, i + 1 - first});
            first = i + 1;
        }
    }
    const Record& layer = geometry["LayerElementMaterial"];
    topology.materials = layer["Materials"].numbers<int32_t>();
    if (mapping_of(layer) != "ByPolygon" && topology.materials.size() > 1) {
        topology.materials.resize(1);
    }
    const int32_t last = topology.materials.empty() ? 0 : topology.materials.back();
    topology.materials.resize(topology.faces.size(), last);
    return topology;
}

std::vector<std::string> list_uv_sets(const Object& geometry) {
    std::vector<std::string> names;
    for (const Record* layer : list_uv_layers(geometry)) {
        names.push_back((*layer)["Name"].field().text());
    }
    return names;
}

glm::dmat3 normal_matrix(const glm::dmat4& placement) {
    const glm::dmat3 m(placement);
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    const double size = std::max({glm::length(cofactors[0]), glm::length(cofactors[1]), glm::length(cofactors[2])});
    return size > 0 ? cofactors / std::copysign(size, glm::determinant(m)) : glm::dmat3(1);
}

Surface read_surface(const Object& geometry, const Topology& topology, const glm::dmat4& placement,
                     const std::string& what, std::set<std::string>& losses) {
    constexpr size_t most_layers = 64;
    if (list_uv_layers(geometry).size() + list_layers(geometry, "LayerElementColor").size() > most_layers) {
        throw Error(what + " has more than the limit of " + std::to_string(most_layers) + " UV and colour sets");
    }
    Surface surface{read_points(geometry, placement, what), topology.corners};
    if (std::ranges::any_of(surface.corners, [&](uint32_t point) { return point >= surface.points.size(); })) {
        fail_damaged("a face of " + what + " names a vertex past the last");
    }

    std::vector<uint32_t> smoothing;
    if (CornerValues normals = read_layer(geometry["LayerElementNormal"], "Normals", "NormalsIndex", 3, topology);
        !normals.values.empty()) {
        transform_all(normals, normal_matrix(placement));
        surface.by_corner["NORMAL"] = std::move(normals);
    } else {
        smoothing = read_smoothing(geometry, topology, what, losses);
    }
    read_uvs_and_colors(geometry, topology, surface);

    // Without binormals the side is unknown. A mesh that needs tangents then gets new ones.
    const bool has_tangents = surface.by_corner.contains("NORMAL") && geometry["LayerElementTangent"]["Tangents"] &&
                              geometry["LayerElementBinormal"]["Binormals"];
    for (const std::string name : {"Tangent", "Binormal"}) {
        if (has_tangents) {
            const Record& layer = *list_layers(geometry, "LayerElement" + name).front();
            transform_all(surface.by_corner[name] = read_layer(layer, name + "s", name + "sIndex", 3, topology),
                          glm::dmat3(placement));
        }
    }
    if (glm::determinant(placement) < 0 && geometry.subkind != "Line") {
        reverse_faces(surface, topology.faces);
    }
    if (surface.by_corner.contains("NORMAL") || !smoothing.empty()) {
        complete_normals(surface, topology.faces, smoothing);
    }
    if (has_tangents) {
        const auto tangents = surface.by_corner.extract("Tangent");
        const auto binormals = surface.by_corner.extract("Binormal");
        surface.by_corner["TANGENT"] =
            join_tangents(surface.by_corner["NORMAL"], tangents.mapped(), binormals.mapped());
    }
    return surface;
}

} // namespace assetninja::model::fbx
