#include "generator/plan/intermediates.hpp"

#include <algorithm>
#include <deque>

namespace assetninja {
namespace {

/// The intermediates that `source` declares or, if it cannot say, last made.
void for_each_intermediate(const Source& source, const auto& visit) {
    const auto consider = [&](const DeclaredProduct& product) {
        if (product.intermediate) {
            visit(product.path);
        }
    };
    if (source.state != Source::State::planned) {
        for (const JobRecord& job : source.record->jobs) {
            for (const Product& product : job.products) {
                consider(product.declared);
            }
        }
        return;
    }
    for (const Assignment& assignment : source.assignments) {
        for (const DeclaredJob& job : source.plan(*assignment.builder, assignment.is_hinted)->jobs) {
            std::ranges::for_each(job.products, consider);
        }
    }
}

} // namespace

void trace_intermediates(Sources& sources, const ProjectSnapshot& project, Records& records) {
    std::map<std::pair<const Platform*, std::string>, Source> expected;
    std::deque<const Source*> reached;
    const auto follow = [&](const Source& parent) {
        for_each_intermediate(parent, [&](const std::string& path) {
            const Platform& platform = *parent.platform;
            Source* child = sources.find(platform, path);
            if (child == nullptr && project.role_of(path) == Focus::Role::none) {
                return;
            }
            if (child == nullptr) {
                const Source fresh{.path = SourcePath(path),
                                   .platform = &platform,
                                   .origin = Source::Origin::intermediate,
                                   .state = Source::State::expected,
                                   .dir = platform.intermediate_index(),
                                   .record = &records.source(SourcePath(path), platform.name),
                                   .settings = &project.settings.find(SourcePath(path), platform)};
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
