#include "generator/plan/intermediates.hpp"

#include <algorithm>
#include <deque>

namespace assetninja {

void trace_intermediates(Sources& sources, const ProjectSnapshot& project) {
    std::map<std::pair<const Platform*, std::string>, Source> expected;
    std::deque<const Source*> reached;
    const auto follow = [&](const Source& parent) {
        parent.for_each_intermediate([&](const std::string& path) {
            const Platform& platform = *parent.platform;
            Source* child = sources.find(platform, path);
            if (child == nullptr && !project.scope.examines(path)) {
                return;
            }
            if (child == nullptr) {
                const Source fresh{.path = SourcePath(path),
                                   .platform = &platform,
                                   .origin = Source::Origin::intermediate,
                                   .state = Source::State::expected,
                                   .dir = platform.intermediate_index(),
                                   .record = &project.records.source(SourcePath(path), platform.name),
                                   .settings = &project.settings().find(SourcePath(path), platform)};
                child = &expected.try_emplace({&platform, path}, fresh).first->second;
            }
            if (child->origin == Source::Origin::intermediate && child->depth == 0) {
                child->depth = parent.depth + 1;
                reached.push_back(child);
            }
        });
    };
    for (const Source& source : sources) {
        if (source.origin != Source::Origin::intermediate) {
            follow(source);
        }
    }
    for (; !reached.empty(); reached.pop_front()) {
        follow(*reached.front());
    }

    std::vector<Source> additions;
    additions.reserve(expected.size());
    for (auto& [place, source] : expected) {
        additions.push_back(std::move(source));
    }
    sources.remove_if([](const Source& s) { return s.origin == Source::Origin::intermediate && s.depth == 0; });
    sources.add(std::move(additions));
}

} // namespace assetninja
