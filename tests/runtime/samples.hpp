// Asset types and helpers for the runtime's tests.
#pragma once

#include <assetninja/assets.hpp>

#include <memory>
#include <vector>

namespace samples {

using namespace assetninja;

/// The address of its vertices tells a move from a copy.
struct Mesh {
    int value = 0;
    std::vector<int> vertices = std::vector<int>(8);
};

struct SharedMesh {
    int value = 0;
    std::vector<int> vertices = std::vector<int>(8);
};

/// Can be neither copied nor assigned.
struct Sound {
    int value;
    std::unique_ptr<int> stream = std::make_unique<int>();

    Sound(int initial) : value(initial) {}
    Sound(Sound&&) = default;
};

/// Keeps another asset of its own type.
struct Node {
    Handle<Node> next;
};

inline constexpr StableId cube{1, 2};

using Kinds = std::vector<AssetEventKind>;

/// Ends a frame and returns what happened in it.
template <class Store>
Kinds frame(Store& store) {
    store.update();
    Kinds kinds;
    for (const auto& event : store.events()) {
        kinds.push_back(event.kind);
    }
    return kinds;
}

} // namespace samples

template <>
inline constexpr bool assetninja::locked_by_default<samples::SharedMesh> = true;
