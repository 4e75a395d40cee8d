#pragma once

#include "core/observer.hpp"
#include "host/observation.hpp"

#include <mutex>
#include <set>

namespace assetninja {

/// The paths that a builder's processes have written in this round. A tool's own cache or lock file is written by one
/// job and read by the next, and is an input of neither. Any thread may call it.
class WrittenPaths {
public:
    /// Returns whether the path is new.
    bool add(const std::string& path);
    void remove(const std::string& path);
    void clear();

    /// Returns whether `path`, or a folder above it, is among them.
    bool covers(std::string_view path) const;

private:
    mutable std::mutex mutex_;
    std::set<std::string, std::less<>> paths_;
};

/// Sums up the system calls of one process and its children, request by request.
///
/// It examines each path while the call waits. So it knows which file a job was about to read, even if that file is
/// swapped for another and back before the job ends.
class AccessLog {
public:
    AccessLog(Observing observing, WrittenPaths& written) : observing_(observing), written_(written) {}

    /// Records one system call. The observer's thread calls it.
    void add(const PathUse& use);

    /// Returns what has happened since the previous call.
    Observation take();

private:
    struct Listing {
        FileStat stat;
        std::vector<FolderEntry> entries;
    };

    void add(PathUse::Kind kind, const std::string& path);
    void add_interpreter(const std::string& script);
    const std::vector<FolderEntry>& list(const std::string& folder, const FileStat& stat);

    const Observing observing_;
    WrittenPaths& written_;
    std::mutex mutex_; ///< It guards the members below.
    Observation observation_{.is_complete = true};
    std::map<std::string, Listing> listings_;
    std::set<int> paused_threads_;
    int builder_ = 0;                          ///< The id of the first process.
    std::vector<std::string> about_to_change_; ///< The files that this request was the first to open for writing.
    bool has_made_links_ = false;
};

} // namespace assetninja
