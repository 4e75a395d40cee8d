// Blend shapes. A channel is one slider, in percent. It has a shape for its end, and perhaps others on the way there.
// Each shape becomes a morph target.
#pragma once

#include "builders/model/fbx/geometry.hpp"

namespace assetninja::model::fbx {

struct ShapeChannel {
    struct Shape {
        const Record* offsets = nullptr;
        double percent = 100; ///< The slider shows just this shape here.
    };

    const Object* object = nullptr;
    std::string_view property; ///< That of `object` which is the slider.
    std::string name;
    double resting_percent = 0;
    std::vector<Shape> shapes; ///< Their percents rise.

    /// Writes the weight of each shape at this position of the slider.
    void weigh(double percent, std::span<float> weights) const;

    /// The last shape has the channel's name. Each other has its percent too, as in "smile@50".
    std::string name_of(size_t shape) const;
};

std::vector<ShapeChannel> read_shape_channels(const File& file, const Object& geometry);

/// Adds a morph target for each shape.
void add_targets(const File& file, std::span<const ShapeChannel> channels, const glm::dmat4& placement,
                 Surface& surface);

} // namespace assetninja::model::fbx
