// Geometry, and what meshoptimizer does to it.
#pragma once

#include "builders/model/stream.hpp"

#include <map>

namespace assetninja::model {

using Attributes = std::map<std::string, Stream>;

/// With glTF's numbers. Those below `triangles` are points and lines.
enum class Mode { points = 0, lines = 1, triangles = 4, triangle_strip = 5, triangle_fan = 6 };

struct Primitive {
    Mode mode = Mode::triangles;
    std::vector<uint32_t> indices;
    Attributes attributes; ///< It has a POSITION.
    std::vector<Attributes> targets;

    size_t vertex_count() const { return attributes.at("POSITION").count(); }

    /// Those of the morph targets too.
    std::vector<Stream*> streams();

    /// Replaces the vertices with those at `places`, and leaves the indices to the caller.
    void gather(std::span<const uint32_t> places);
};

/// Refuses what the other functions could not work on, gives it indices if it has none, and makes strips and fans
/// into lists.
void prepare(Primitive& primitive);

/// For each vertex that `indices` use, a number that it shares with just those that are equal in all of `streams`.
std::vector<uint32_t> number_equal_vertices(const std::vector<uint32_t>& indices, const std::vector<Stream*>& streams);

/// Merges equal vertices, and orders triangles for the GPU's cache and vertices for its memory. No triangle is lost.
/// With `for_size`, the order gives up a little speed to compress better.
void optimize(Primitive& primitive, bool for_size = false);

/// Aims for `share` of the triangles, but stops at a deviation of `error` times the primitive's size.
Primitive simplify(Primitive primitive, double share, double error);

} // namespace assetninja::model
