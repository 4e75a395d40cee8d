// Which pending nodes may not reach their stores yet. The aim is that an asset and its dependencies always fit each
// other as they did in some build.
#pragma once

#include "node.hpp"

#include <unordered_map>

namespace assetninja::loading {

struct Delay {
    enum class Kind {
        held,    ///< Until `cause`, which has to keep its old version, is fixed.
        waiting, ///< Until a build has made the file of `cause` and the catalog agree.
        busy,    ///< Until the task of `cause` has ended.
    };

    Kind kind = Kind::busy;
    const Node* cause = nullptr;
};

/// 1. A loaded asset whose new version has failed, in its build or in its loader, keeps its old one. So does all that
///    an asset with an old version depends on.
/// 2. Nothing arrives before what it depends on.
/// 3. The other changes to settled nodes arrive together.
///
/// The result also has nodes that are not pending. A pending node that it lacks has ended its task.
std::unordered_map<Node*, Delay> find_delays(const Nodes& pending, bool expects_builds);

} // namespace assetninja::loading
