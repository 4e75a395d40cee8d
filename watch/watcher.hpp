// Turns file events into batches of changes. It reports none in the middle of a save, a slow write or a checkout.
#pragma once

#include "core/file_events.hpp"
#include "core/snapshot.hpp"

#include <functional>
#include <map>
#include <set>

namespace assetninja {

struct Changes {
    std::vector<std::string> files; ///< In the watched trees.
    bool needs_scan = false;        ///< Anything may have changed, and what is watched must be chosen anew.
};

class Watcher {
public:
    /// Watches all that is below `roots`, in place of the trees before. Changes from now on will be reported.
    void watch_trees(const std::set<std::string>& roots);

    /// Watches these files until the end. A change outside the source folders causes a full scan. Returns whether one
    /// of those may have changed between `start` and now, unseen. They may have wildcards, as in WatchedPaths.
    bool watch_files(const std::vector<std::string>& files, const Moment& start);

    bool knows_file(const std::string& file) const;

    /// Takes a file that has gone, and all the files that have changed along with it.
    using IsMissed = std::function<bool(const std::string&, const std::vector<std::string>&)>;

    /// Waits until there are changes. A file that `is_missed` gets a moment to come back.
    Changes wait(const IsMissed& is_missed);

private:
    using Clock = std::chrono::steady_clock;

    void watch_tree(const std::string& root);
    bool watch_file(const std::string& file);
    bool watch_outside(std::string path);
    bool needs_scan(const std::string& path) const;
    bool listen(std::optional<std::chrono::milliseconds> timeout);
    Changes take_finished_files();

    FileEvents events_;
    std::set<std::string, std::less<>> folders_; ///< Of the trees.
    std::set<std::string> files_;
    std::set<std::string> outside_; ///< Files, or the first folder on the way to one that is not there.
    std::map<std::string, Clock::time_point> pending_; ///< With the time of the last event.
    bool must_scan_ = false;                           ///< Events were lost, or a full scan has been put off.
    bool is_incomplete_ = false;                       ///< Part of a tree could not be listed.
};

} // namespace assetninja
