#pragma once

#include "generator/builders.hpp"
#include "generator/settings.hpp"

namespace assetninja {

/// The user's files and builders, as they were when the build last looked. It looks again if they change under it.
struct Survey {
    Survey(const Target& surveyed, Scan found, Records& records, unsigned thread_limit, int earlier_surveys)
        : target(surveyed), threads(thread_limit), attempt(earlier_surveys), scan(std::move(found)),
          settings(target, scan, threads), builders(identify_builders(target, records, threads)) {}

    /// Throws if `file` has made the build look again too often.
    void tolerate_disturbance(const std::string& file) const {
        if (attempt >= 8) {
            throw Error("'" + file + "' keeps changing while it is in use" +
                        note("a builder must not write to what it depends on, or to a file that its arguments name"));
        }
    }

    const Target& target;
    unsigned threads;
    int attempt;
    Scan scan;
    Settings settings;
    std::vector<Builder> builders;
};

} // namespace assetninja
