#pragma once

#include "generator/project/builders.hpp"
#include "generator/project/settings.hpp"
#include "generator/state/focus.hpp"

namespace assetninja {

/// The user's files and builders, as they were when the build last looked. It looks again if they change under it.
struct ProjectSnapshot {
    ProjectSnapshot(const Target& surveyed, unsigned thread_limit, const Scan& found,
                    const std::vector<Builder>& identified, int earlier_snapshots, const Focus* part = nullptr)
        : target(surveyed), threads(thread_limit), scan(found), builders(identified), attempt(earlier_snapshots),
          focus(part), settings(target, scan, threads) {}

    /// Throws if `file` has made the build look again too often.
    void tolerate_disturbance(const std::string& file) const {
        if (attempt >= 8) {
            throw Error("'" + describe_name(file) + "' keeps changing while it is in use" +
                        note("a builder must not write to what it depends on, or to a file that its arguments name"));
        }
    }

    Focus::Role role_of(std::string_view path) const {
        return focus != nullptr ? focus->role_of(path) : Focus::Role::suspect;
    }

    const Target& target;
    unsigned threads;
    const Scan& scan;
    const std::vector<Builder>& builders;
    int attempt;        ///< How many came before it in this build.
    const Focus* focus; ///< If `scan` is only that part of the project.
    Settings settings;
};

} // namespace assetninja
