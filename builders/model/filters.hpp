// The part of the setting `compress` that loses precision. Each function rounds numbers into a form that
// meshoptimizer's codec packs well, and that a decoder's filter turns back into what an accessor reads.
#pragma once

#include "builders/model/primitive.hpp"

namespace assetninja::model {

/// Returns floats that are multiples of the largest power of two that is at most `step`.
Stream round_to_step(const std::vector<float>& values, size_t width, double step);

/// Returns quaternions of 12 bits to a component.
Stream round_rotations(const std::vector<float>& values);

/// The step for all positions of a mesh, so that no crack opens between its primitives.
double choose_position_step(const std::vector<Primitive>& primitives);

void round_vertices(Primitive& primitive, double position_step);

} // namespace assetninja::model
