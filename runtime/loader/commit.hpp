// The one place where the game's view changes: its stores, and its assets' states.
#pragma once

#include "graph.hpp"

namespace assetninja::loading {

/// An event, and the node that it is about, which may be gone by the time that it is told.
struct Notice {
    NodeTable* table = nullptr;
    AnyId id;
    LoadEventKind kind = LoadEventKind::Loaded;
    std::string message;
};

/// Brings in each pending node that has no delay.
std::vector<Notice> commit(Graph& graph, bool expects_builds);

} // namespace assetninja::loading
