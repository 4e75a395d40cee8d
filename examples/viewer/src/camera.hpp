// Circles a model, a little above it.
#pragma once

#include <assetninja/readers/mesh.hpp>

#include <cfloat>

namespace readers = assetninja::readers;

class Camera {
public:
    struct View {
        readers::Matrix view_projection;
        readers::Vector eye;
    };

    /// Moves back far enough to see it.
    void include(const readers::Mesh::Primitive& primitive, const readers::Matrix& world);

    /// `angle` is around y, in radians.
    View view(float angle, float aspect_ratio) const;

private:
    readers::Vector least_{FLT_MAX, FLT_MAX, FLT_MAX};
    readers::Vector most_{-FLT_MAX, -FLT_MAX, -FLT_MAX};
};
