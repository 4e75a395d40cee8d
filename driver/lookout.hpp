// Turns file events into news that is worth a build: not in the middle of a save, a slow write or a checkout.
#pragma once

#include "core/file_events.hpp"
#include "core/snapshot.hpp"

#include <functional>
#include <map>
#include <set>

namespace assetninja {

struct News {
    std::vector<std::string> files; ///< In the watched trees.
    bool is_sweeping = false;       ///< Anything may have changed, and what is watched must be chosen anew.
};

class Lookout {
public:
    /// Watches all that is below `roots`, in place of the trees before. What changes from now on will be news.
    void watch_trees(const std::set<std::string>& roots);

    /// For good. A change to one outside the trees is sweeping news. Returns whether one of those may have changed
    /// between `start` and now, unseen. They may have wildcards, as in Sought.
    bool watch_files(const std::vector<std::string>& files, const Moment& start);

    bool knows_file(const std::string& file) const;

    /// Waits for as long as there is none. A file that `is_missed` gets a moment to come back.
    News wait(const std::function<bool(const std::string&)>& is_missed);

private:
    using Clock = std::chrono::steady_clock;

    void watch_tree(const std::string& root);
    bool watch_file(const std::string& file);
    bool watch_outside(std::string path);
    bool is_sweeping(const std::string& path) const;
    bool listen(std::optional<std::chrono::milliseconds> timeout);
    News take_finished_files();

    FileEvents events_;
    std::set<std::string, std::less<>> folders_; ///< Of the trees.
    std::set<std::string> files_;
    std::set<std::string> outside_; ///< Files, or the first folder on the way to one that is not there.
    std::map<std::string, Clock::time_point> pending_; ///< With the time of the last event.
    bool must_sweep_ = false;                          ///< Events were lost, or sweeping news has been held back.
    bool is_incomplete_ = false;                       ///< Part of a tree could not be listed.
};

} // namespace assetninja
