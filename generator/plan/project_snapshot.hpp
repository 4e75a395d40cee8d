#pragma once

#include "cache/cache.hpp"
#include "generator/plan/scope.hpp"
#include "generator/project/settings.hpp"

namespace assetninja {

/// What one build can hand to the next, if somebody watches the files meanwhile.
struct WatchState {
    std::optional<Scan> scan;                        ///< It must be up to date, if it is there.
    std::optional<std::vector<std::string>> touched; ///< The files that may have changed since the last build.
    std::vector<Builder> builders;                   ///< The processes of those that are unchanged are used again.
    WatchedPaths* watched = nullptr;                 ///< It gets the paths that the build looks at.
};

/// The user's files and builders as they were when the build last looked, and the scope that follows from them.
class ProjectSnapshot {
public:
    /// Scans the sources, identifies the builders, and finds what has changed. With `is_whole` it does without the
    /// index.
    ProjectSnapshot(const Target& built, unsigned parallel_jobs, Records& known, std::optional<Cache>& results,
                    WatchState& state, bool is_whole = false);

    /// Scans and compares again, because files have changed under the build.
    void look_again();

    /// Throws if `file` has made the build look again too often.
    void tolerate_disturbance(const std::string& file) const;

    /// Reads the settings files of the scope, if that has grown. It invalidates all references into `files` and
    /// `settings`.
    void catch_up_with_scope();

    const Scan& files() const { return scope.is_whole() ? *scan : part_; }
    const Settings& settings() const { return *settings_; }

    /// See Index::Entry::builders.
    uint32_t bit_of(const Builder& builder) const {
        return 1U << (static_cast<size_t>(&builder - builders.data()) % 32);
    }

    const Target& target;
    const unsigned threads;
    Records& records;
    std::optional<Cache>& cache;
    WatchedPaths* const watched;
    std::optional<Scan>& scan;
    std::vector<Builder>& builders;
    Scope scope;
    int attempt = 0; ///< How often it has had to look again.

private:
    std::optional<Index> scan_and_read_index(bool is_whole);
    void find_changes(const std::optional<std::vector<std::string>>& touched);

    Scan part_;
    size_t part_size_ = 0; ///< How many paths the scope had when that was taken.
    std::optional<Settings> settings_;
};

} // namespace assetninja
