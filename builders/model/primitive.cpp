#include "builders/model/primitive.hpp"

#include <assetninja/diagnostic.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace assetninja::model {
namespace {

constexpr uint32_t unused = ~0U;

void expect(bool holds, const std::string& rule) {
    if (!holds) {
        throw Error("this is not valid glTF: " + rule);
    }
}

std::vector<uint32_t> list_triangles(const std::vector<uint32_t>& indices, Mode mode) {
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == Mode::triangle_fan) {
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
    }
    return list;
}

void renumber(std::vector<uint32_t>& indices, const std::vector<uint32_t>& numbers) {
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), numbers.data());
}

} // namespace

std::vector<Stream*> Primitive::streams() {
    std::vector<Stream*> all;
    const auto add = [&](Attributes& set) {
        std::ranges::transform(set, std::back_inserter(all), [](auto& entry) { return &entry.second; });
    };
    add(attributes);
    std::ranges::for_each(targets, add);
    return all;
}

void Primitive::gather(std::span<const uint32_t> places) {
    for (Stream* stream : streams()) {
        *stream = stream->gather(places);
    }
}

void prepare(Primitive& primitive) {
    for (const auto& [name, stream] : primitive.attributes) {
        const size_t width = name == "POSITION" || name == "NORMAL" ? 3
                             : name.starts_with("TEXCOORD_")        ? 2
                                                                    : stream.width;
        expect(stream.width == width, name + " needs " + std::to_string(width) + " components");
    }
    const size_t count = primitive.vertex_count();
    expect(std::ranges::all_of(primitive.streams(), [&](const Stream* stream) { return stream->count() == count; }),
           "the attributes of a primitive must be equally long");
    if (primitive.indices.empty()) {
        primitive.indices.resize(count);
        std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    }
    expect(std::ranges::max(primitive.indices) < count, "an index is past the last vertex");
    expect(primitive.mode >= Mode::points && primitive.mode <= Mode::triangle_fan, "a mode must be from 0 to 6");
    if (primitive.mode > Mode::triangles) {
        primitive.indices = list_triangles(primitive.indices, primitive.mode);
        primitive.mode = Mode::triangles;
    }
    expect(primitive.mode != Mode::triangles || (!primitive.indices.empty() && primitive.indices.size() % 3 == 0),
           "each triangle needs three indices");
}

std::vector<uint32_t> number_equal_vertices(const std::vector<uint32_t>& indices, const std::vector<Stream*>& streams) {
    // meshoptimizer compares up to 16 streams, so the numbers from one pass are a stream of the next.
    constexpr size_t most_streams = 16;
    const size_t count = streams.front()->count();
    std::vector<uint32_t> numbers;
    for (auto next = streams.begin(); next != streams.end();) {
        std::vector<meshopt_Stream> pass;
        if (!numbers.empty()) {
            pass.push_back({numbers.data(), sizeof(uint32_t), sizeof(uint32_t)});
        }
        for (; next != streams.end() && pass.size() < most_streams; ++next) {
            pass.push_back({(*next)->bytes.data(), (*next)->element_size(), (*next)->element_size()});
        }
        std::vector<uint32_t> finer(count);
        meshopt_generateVertexRemapMulti(finer.data(), indices.data(), indices.size(), count, pass.data(), pass.size());
        numbers = std::move(finer);
    }
    return numbers;
}

void optimize(Primitive& primitive, bool for_size) {
    if (primitive.mode != Mode::triangles) {
        return;
    }
    std::vector<uint32_t>& indices = primitive.indices;
    const std::vector<uint32_t> merged = number_equal_vertices(indices, primitive.streams());
    renumber(indices, merged);
    const size_t count = size_t{std::ranges::max(indices)} + 1;
    if (for_size) {
        meshopt_optimizeVertexCacheStrip(indices.data(), indices.data(), indices.size(), count);
    } else {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), count);
    }

    std::vector<uint32_t> ordered(count);
    std::vector<uint32_t> places(
        meshopt_optimizeVertexFetchRemap(ordered.data(), indices.data(), indices.size(), count));
    renumber(indices, ordered);
    for (uint32_t vertex = 0; vertex < merged.size(); ++vertex) {
        if (merged[vertex] != unused) {
            places[ordered[merged[vertex]]] = vertex;
        }
    }
    primitive.gather(places);
}

Primitive simplify(Primitive primitive, double share, double error) {
    if (primitive.mode == Mode::triangles) {
        const std::vector<float> positions = primitive.attributes.at("POSITION").values();
        const size_t size = primitive.indices.size();
        std::vector<uint32_t> fewer(size);
        // A fixed border keeps cracks from opening between the primitives of a mesh.
        fewer.resize(meshopt_simplify(fewer.data(), primitive.indices.data(), size, positions.data(),
                                      primitive.vertex_count(), 3 * sizeof(float),
                                      static_cast<size_t>(static_cast<double>(size) * share), static_cast<float>(error),
                                      meshopt_SimplifyLockBorder, nullptr));
        if (!fewer.empty()) {
            primitive.indices = std::move(fewer);
        }
        optimize(primitive);
    }
    return primitive;
}

} // namespace assetninja::model
