#include "builders/model/fbx/shapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace assetninja::model::fbx {
namespace {

ShapeChannel read_channel(const File& file, const Object& deformer, const Object& object) {
    ShapeChannel channel{&object, "DeformPercent", object.name};
    // Maya puts the name of the deformer before the name that the artist gave.
    if (const std::string prefix = deformer.name + "."; !file.is_from_blender && channel.name.starts_with(prefix)) {
        channel.name.erase(0, prefix.size());
    }
    channel.resting_percent = object.properties.own("DeformPercent").number(object["DeformPercent"].field().real);
    const std::vector<const Object*> shapes = object.parts("Geometry", "Shape");
    // Blender writes no in-betweens, and has another use for this list.
    const std::vector percents = file.is_from_blender ? std::vector<double>() : object["FullWeights"].numbers<double>();
    for (size_t i = 0; i < shapes.size(); ++i) {
        const bool is_given =
            i < percents.size() && std::isfinite(percents[i]) && (percents[i] != 0 || shapes.size() > 1);
        channel.shapes.push_back(
            {shapes[i]->record,
             is_given ? percents[i] : 100.0 * static_cast<double>(i + 1) / static_cast<double>(shapes.size())});
    }
    std::ranges::stable_sort(channel.shapes, {}, &ShapeChannel::Shape::percent);
    if (channel.name.empty() && !shapes.empty()) {
        channel.name = shapes.back()->name;
    }
    return channel;
}

/// Spreads the offsets of some points over a list for all. `percents` scales each, unless it is empty.
Stream spread(const std::vector<int32_t>& indices, const std::vector<double>& offsets,
              const std::vector<double>& percents, const glm::dmat3& matrix, size_t points) {
    std::vector<Vector> all(points);
    for (size_t i = 0; i < std::min(indices.size(), offsets.size() / 3); ++i) {
        if (static_cast<size_t>(indices[i]) < points) {
            const glm::dvec3 offset(offsets[3 * i], offsets[3 * i + 1], offsets[3 * i + 2]);
            all[indices[i]] += Vector(matrix * offset * (percents.empty() ? 1 : percents[i] / 100));
        }
    }
    return Stream::of(all, Component::real, 3);
}

} // namespace

void ShapeChannel::weigh(double percent, std::span<float> weights) const {
    // The mesh itself is a further stop, at 0. Past either end, the last stretch goes on.
    const auto below_zero =
        static_cast<size_t>(std::ranges::lower_bound(shapes, 0.0, {}, &Shape::percent) - shapes.begin());
    const auto shape_at = [&](size_t stop) { return stop < below_zero ? stop : stop - 1; };
    const auto percent_at = [&](size_t stop) { return stop == below_zero ? 0 : shapes[shape_at(stop)].percent; };
    size_t upper = 1;
    while (upper < shapes.size() && percent_at(upper) < percent) {
        ++upper;
    }
    const double length = percent_at(upper) - percent_at(upper - 1);
    const double share = length > 0 ? (percent - percent_at(upper - 1)) / length : 0;
    std::ranges::fill(weights, 0.0F);
    for (const size_t stop : {upper - 1, upper}) {
        if (stop != below_zero) {
            weights[shape_at(stop)] = static_cast<float>(stop == upper ? share : 1 - share);
        }
    }
}

std::string ShapeChannel::name_of(size_t shape) const {
    std::array<char, 32> text{};
    char* end = std::to_chars(text.data(), text.data() + text.size(), static_cast<float>(shapes[shape].percent)).ptr;
    return shape + 1 == shapes.size() ? name : name + "@" + std::string(text.data(), end);
}

std::vector<ShapeChannel> read_shape_channels(const File& file, const Object& geometry) {
    std::vector<ShapeChannel> channels;
    // Up to version 7.1, a shape stands in the geometry, and its slider is the property of the same name.
    for (const Record& child : geometry.record->children) {
        if (const Field& name = child.field(); child.name == "Shape") {
            channels.push_back(
                {&geometry, name.bytes, as_utf8(name.text()), geometry.properties[name.bytes].number(), {{&child}}});
        }
    }
    for (const Object* deformer : geometry.parts("Deformer", "BlendShape")) {
        for (const Object* object : deformer->parts("Deformer", "BlendShapeChannel")) {
            if (ShapeChannel channel = read_channel(file, *deformer, *object); !channel.shapes.empty()) {
                channels.push_back(std::move(channel));
            }
        }
    }
    return channels;
}

void add_targets(const File& file, std::span<const ShapeChannel> channels, const glm::dmat4& placement,
                 Surface& surface) {
    const size_t points = surface.points.size();
    bool turns_normals = false;
    for (const ShapeChannel& channel : channels) {
        for (const ShapeChannel::Shape& shape : channel.shapes) {
            const Record& geometry = *shape.offsets;
            const std::vector indices = geometry["Indexes"].numbers<int32_t>();
            // Blender lists the weights of the vertex group that masks a shape.
            std::vector percents =
                file.is_from_blender ? (*channel.object)["FullWeights"].numbers<double>() : std::vector<double>();
            percents.resize(percents.size() == indices.size() ? percents.size() : 0);
            Attributes& target = surface.targets.emplace_back();
            target["POSITION"] = spread(indices, geometry["Vertices"].numbers<double>(), percents, placement, points);
            const std::vector normals = geometry["Normals"].numbers<double>();
            if (surface.by_corner.contains("NORMAL") && std::ranges::any_of(normals, [](double n) { return n != 0; })) {
                target["NORMAL"] = spread(indices, normals, percents, normal_matrix(placement), points);
                turns_normals = true;
            }
        }
    }
    for (Attributes& target : surface.targets) {
        if (turns_normals && !target.contains("NORMAL")) {
            target["NORMAL"] = spread({}, {}, {}, {}, points); // Many loaders expect all targets to be alike.
        }
    }
}

} // namespace assetninja::model::fbx
