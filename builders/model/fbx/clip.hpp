// A clip, which FBX calls an animation stack. It is a list of layers, each of which may move any property.
#pragma once

#include "builders/model/fbx/curve.hpp"
#include "builders/model/fbx/transform.hpp"

#include <array>
#include <map>
#include <optional>

namespace assetninja::model::fbx {

struct Layer;

/// What one layer does to one property.
struct LayerTrack {
    const Layer* layer = nullptr;
    std::array<std::optional<double>, 3> constants; ///< They serve the components that have no curve.
    std::array<std::optional<Curve>, 3> curves;

    /// A component that the layer says nothing about is that of `rest`.
    glm::dvec3 value(double time, const glm::dvec3& rest) const;
};

struct Layer {
    enum class Mode { add, replace, blend };

    Mode mode = Mode::replace;
    bool composes_rotations = true; ///< If not, it works on each of the Euler angles.
    bool multiplies_scales = true;
    double percent = 100;
    LayerTrack percent_track;
};

/// What all the layers do to one property.
class Track {
public:
    glm::dvec3 value(double time, const glm::dvec3& rest, const RotationOrder& order = xyz_order) const;

    /// Those of the layers' weights are among them.
    std::vector<const Curve*> curves() const;

    std::string_view property;
    std::vector<LayerTrack> layers;
};

class Clip {
public:
    Clip(const File& file, const Object& stack);
    Clip(const Clip&) = delete;

    /// Returns null if the clip leaves that property alone.
    const Track* find(const Object& object, std::string_view property) const;

    /// The knots of all these tracks, from the clip's start to its end, in the file's time.
    std::vector<Knot> knots_of(std::span<const Track* const> some) const;

    std::string name;
    double start = 0; ///< In seconds. It may be negative.
    double end = 0;
    bool has_curves = false;
    std::map<std::pair<const Object*, std::string_view>, Track> tracks; ///< By the object and its property.

private:
    void read_layer(const File& file, const Object& object, bool is_base);
    void read_range(const File& file, const Object& stack);

    std::deque<Layer> layers_;
};

} // namespace assetninja::model::fbx
