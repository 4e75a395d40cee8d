#include "builders/model/fbx/animations.hpp"

namespace assetninja::model::fbx {
namespace {

// How far a baked channel may stray from the curves. Following them and dropping keys get half of it each.
constexpr double rotation_error = 0.02 * glm::pi<double>() / 180;
constexpr double most_translation_error = 1e-4; // metres
constexpr double least_translation_error = 1e-6;
constexpr double error_share = 1e-4; // of a translation's range, and of a scale
constexpr double weight_error = 5e-4;

enum Part : size_t { translation, rotation, scale };
constexpr std::array<std::string_view, 3> property_names{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
constexpr std::array<std::string_view, 3> path_names{"translation", "rotation", "scale"};

/// A property counts as moved if it has keys, or if the clip holds it at another value than its own.
const Track* find_moving(const Clip& clip, const Object& object, std::string_view property, const glm::dvec3& rest) {
    const Track* track = clip.find(object, property);
    if (track == nullptr || !track->curves().empty()) {
        return track;
    }
    const glm::dvec3 held = track->value(clip.start, rest);
    return glm::distance(held, rest) > 1e-5 * (1 + glm::length(rest)) ? track : nullptr;
}

class Baker {
public:
    Baker(const Clip& clip, const Hierarchy& hierarchy, Assembly& assembly)
        : clip_(clip), hierarchy_(hierarchy), assembly_(assembly), world_scales_(hierarchy.nodes.size(), 1) {
        for (const Node& node : hierarchy.nodes) {
            const auto& [position, angles, size] = node.chain.rest;
            tracks_.push_back({find_moving(clip, *node.object, property_names[translation], position),
                               find_moving(clip, *node.object, property_names[rotation], angles),
                               find_moving(clip, *node.object, property_names[scale], size)});
        }
    }

    void bake_transform(size_t number) {
        const glm::dvec3 size = glm::abs(hierarchy_.rest_pose(number).scale);
        const double world_scale = world_scales_[hierarchy_.nodes[number].anchor];
        world_scales_[number] = std::clamp(world_scale * std::max({size.x, size.y, size.z}), 1e-6, 1e6);
        for (const Part part : {translation, rotation, scale}) {
            const std::vector<const Track*> tracks = list_causes(number, part);
            if (tracks.empty()) {
                continue;
            }
            const auto motion = [&](double time, std::span<float> value) {
                const Pose pose = hierarchy_.pose(number, [&](size_t node) { return sample(node, time, tracks); });
                const glm::dquat& turn = pose.rotation;
                const glm::dvec4 numbers = part == rotation
                                               ? glm::dvec4(turn.x, turn.y, turn.z, turn.w)
                                               : glm::dvec4(part == scale ? pose.scale : pose.translation, 0);
                for (size_t i = 0; i < value.size(); ++i) {
                    value[i] = static_cast<float>(numbers[static_cast<int>(i)]);
                }
            };
            const auto error = [&](const Keys& keys) {
                return part == rotation ? rotation_error
                       : part == scale  ? error_share * keys.magnitude()
                                        : std::clamp(error_share * keys.range(), least_translation_error / world_scale,
                                                     most_translation_error / world_scale);
            };
            bake(number, path_names[part], {part == rotation ? 4U : 3U, part == rotation}, tracks, motion, error);
        }
    }

    void bake_weights(size_t number, std::span<const ShapeChannel> channels) {
        std::vector<const Track*> sliders;
        size_t width = 0;
        for (const ShapeChannel& channel : channels) {
            sliders.push_back(find_moving(clip_, *channel.object, channel.property, {channel.resting_percent, 0, 0}));
            width += channel.shapes.size();
        }
        std::vector<const Track*> tracks = sliders;
        if (std::erase(tracks, nullptr) == sliders.size()) {
            return;
        }
        const auto motion = [&](double time, std::span<float> weights) {
            for (size_t i = 0; i < channels.size(); ++i) {
                const double rest = channels[i].resting_percent;
                const size_t count = channels[i].shapes.size();
                channels[i].weigh(sliders[i] != nullptr ? sliders[i]->value(time, {rest, 0, 0}).x : rest,
                                  weights.first(count));
                weights = weights.subspan(count);
            }
        };
        bake(number, "weights", {width}, tracks, motion, [](const Keys&) { return weight_error; });
    }

    Json animation;

private:
    /// The tracks that one part of a node's pose depends on.
    std::vector<const Track*> list_causes(size_t number, Part part) const {
        const Node& node = hierarchy_.nodes[number];
        std::vector<const Track*> tracks;
        const auto add = [&](size_t of_node, Part of_part) {
            const Track* track = tracks_[of_node][of_part];
            if (track != nullptr && std::ranges::find(tracks, track) == tracks.end()) {
                tracks.push_back(track);
            }
        };
        const bool is_rehung = node.anchor != node.parent;
        for (size_t step = number; step != node.anchor; step = hierarchy_.nodes[step].parent) {
            add(step, part);
            if (part == translation && (step != number || node.chain.has_pivots())) {
                add(step, rotation);
                add(step, scale);
            }
        }
        // Whichever nodes the pose asks for, it may take their scales.
        if (node.inheritance != Inheritance::whole && (part == scale || (part == translation && is_rehung))) {
            hierarchy_.pose(number, [&](size_t asked) {
                add(asked, scale);
                return hierarchy_.nodes[asked].chain.rest;
            });
        }
        return tracks;
    }

    /// The properties that are not among `tracks` keep their resting values, which saves most of the work.
    LocalValues sample(size_t number, double time, std::span<const Track* const> tracks) const {
        const TransformChain& chain = hierarchy_.nodes[number].chain;
        const auto value_of = [&](Part part, const glm::dvec3& rest) {
            const Track* track = tracks_[number][part];
            return std::ranges::find(tracks, track) != tracks.end() ? track->value(time, rest, chain.order) : rest;
        };
        return {value_of(translation, chain.rest.translation), value_of(rotation, chain.rest.rotation),
                value_of(scale, chain.rest.scale)};
    }

    /// `motion` takes the file's time. `error` gets the keys at the knots, and returns how far the result may stray.
    void bake(size_t node, std::string_view path, Keys keys, std::span<const Track* const> tracks, const Motion& motion,
              const std::function<double(const Keys&)>& error) {
        Json& channels = animation["channels"];
        channels.push_back({{"sampler", channels.size()}, {"target", {{"node", node}, {"path", path}}}});
        Json& sampler = animation["samplers"].emplace_back(Json::object());
        if (assembly_.detail == Detail::outline) {
            return;
        }
        std::vector<Knot> knots = clip_.knots_of(tracks);
        assembly_.check_room(knots.size() * keys.width * sizeof(float));
        std::vector<double> file_times;
        file_times.reserve(knots.size());
        for (Knot& knot : knots) {
            file_times.push_back(std::exchange(knot.time, knot.time - clip_.start));
        }
        // A stepped key takes effect at just its time, which adding the start again could miss by a rounding.
        const auto shifted = [&](double time, std::span<float> value) {
            const auto knot = std::ranges::lower_bound(knots, time, {}, &Knot::time);
            motion(knot != knots.end() && knot->time == time ? file_times[knot - knots.begin()] : clip_.start + time,
                   value);
        };
        sample_knots(keys, shifted, knots);
        const double tolerance = std::max(error(keys) / 2, 2.5e-7 * keys.magnitude()); // A float is no finer.
        follow_curves(keys, shifted, knots, tolerance);
        reduce(keys, tolerance);
        split_wide_turns(keys);

        const std::string owner = "the animation '" + clip_.name + "'";
        sampler["input"] = assembly_.add_stream(Stream::of(keys.times, Component::real, 1), owner);
        sampler["output"] =
            assembly_.add_stream(Stream::of(keys.values, Component::real, path == "weights" ? 1 : keys.width), owner);
        if (keys.is_stepped) {
            sampler["interpolation"] = "STEP";
        }
    }

    const Clip& clip_;
    const Hierarchy& hierarchy_;
    Assembly& assembly_;
    std::vector<std::array<const Track*, 3>> tracks_; ///< For each node and part.
    std::vector<double> world_scales_;                ///< How much each node magnifies its children, at rest.
};

bool changes(const LayerTrack& track) {
    return std::ranges::any_of(track.curves, [](const auto& curve) { return curve && !curve->is_constant(); });
}

void report_other_tracks(const Clip& clip, std::set<std::string>& losses) {
    for (const auto& [target, track] : clip.tracks) {
        const auto& [object, property] = target;
        // A geometry's own properties are sliders of blend shapes, or Blender's copies of those.
        const bool is_baked = object->kind == "Model" ? std::ranges::count(property_names, property) > 0
                                                      : object->kind == "Geometry" || property == "DeformPercent";
        if (!is_baked && std::ranges::any_of(track.layers, changes)) {
            const bool is_unnamed = object->name.empty() && !object->outputs.empty();
            losses.insert("the animation of the property '" + as_utf8(std::string(property)) + "' of '" +
                          (is_unnamed ? object->outputs.front().other : object)->name + "'");
        }
    }
}

} // namespace

void add_animation(const Clip& clip, const Hierarchy& hierarchy, const ShapesByNode& shapes, Assembly& assembly) {
    report_other_tracks(clip, assembly.document.losses);
    Baker baker(clip, hierarchy, assembly);
    for (size_t number = 1; number < hierarchy.nodes.size(); ++number) {
        baker.bake_transform(number);
    }
    for (const auto& [number, channels] : shapes) {
        baker.bake_weights(number, channels);
    }
    if (!baker.animation.is_null()) {
        baker.animation["name"] = clip.name;
        assembly.add("animations", std::move(baker.animation));
    }
}

} // namespace assetninja::model::fbx
