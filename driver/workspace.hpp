#pragma once

#include "cache/cache.hpp"
#include "core/interrupt.hpp"
#include "driver/console.hpp"
#include "generator/plan/source_dependencies.hpp"
#include "restat_tool/staging.hpp"

#include <chrono>
#include <set>

namespace assetninja {

/// Waits until no other build has the output folder, and keeps it for as long as the result lives.
std::unique_ptr<File> lock_folders(const Target& target);

/// What a build holds from its start to its end. Making one takes the lock.
class Workspace {
public:
    Workspace(const Target& built, unsigned parallel_jobs);

    /// Keeps the work that was finished, if the build ends early.
    ~Workspace();

    /// Reads all records.
    void load();

    /// Microseconds since `start`.
    int64_t elapsed() const;

    /// For a catalog or the ownership list: whether it has the stat that a build left it with.
    bool is_as_recorded(const std::string& file) { return records.file(file).stat == stat_link(file); }

    ProductFolder& folder_of(const DeclaredProduct& product) { return product.intermediate ? intermediates : products; }

private:
    std::unique_ptr<File> lock_;
    InterruptHandler interrupt_handler_;
    std::chrono::steady_clock::time_point steady_start_ = std::chrono::steady_clock::now();

public:
    const Target& target;
    const unsigned threads;
    const int64_t start; ///< In microseconds since 1970.
    Console console;
    Records records;
    ProductFolder products;
    ProductFolder intermediates;
    StagingArea staging;
    std::vector<std::string> finished; ///< For each platform, a catalog of what this build has made so far.
    std::set<std::string> distrusted;  ///< See remove_misleading_intermediates.
    WatchedPaths* watched = nullptr;   ///< For a watcher.
    std::optional<Cache> cache;        ///< Unless it is turned off.
};

/// How the folders of the servers that edges talk to are named, in the state folder.
constexpr std::string_view server_folder_prefix = "server-";

} // namespace assetninja
