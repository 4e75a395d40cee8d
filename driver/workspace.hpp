#pragma once

#include "cache/cache.hpp"
#include "core/interrupt.hpp"
#include "driver/console.hpp"
#include "generator/plan/round.hpp"
#include "restat_tool/catalog_file.hpp"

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

    /// Lets the folders of products read no more of their ownership lists than the round needs.
    void fit_folders_to(Round& round);

    void relist_lost_products();

    /// Microseconds since `start`.
    int64_t elapsed() const;

    ProductFolder& folder_of(const DeclaredProduct& product) { return product.intermediate ? intermediates : products; }

private:
    std::unique_ptr<File> lock_;
    bool has_relisted_ = false;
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
    CatalogUpdate finished;           ///< What this build has made so far.
    std::set<std::string> distrusted; ///< See remove_misleading_intermediates.
    std::optional<Cache> cache;       ///< Unless it is turned off.
};

/// How the folders of the servers that edges talk to are named, in the state folder.
constexpr std::string_view server_folder_prefix = "server-";

} // namespace assetninja
