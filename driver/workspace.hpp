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

    /// Limits the product folders to the part of their ownership lists that the round needs.
    void fit_folders_to(Round& round);

    void relist_lost_products();

    /// Returns the microseconds since `start`.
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
    const int64_t start; ///< It is in microseconds since 1970.
    Console console;
    Records records;
    ProductFolder products;
    ProductFolder intermediates;
    StagingArea staging;
    CatalogUpdate finished;           ///< What this build has made so far.
    std::set<std::string> distrusted; ///< See remove_misleading_intermediates.
    std::optional<Cache> cache;       ///< It is empty if the cache is turned off.
};

/// The socket that the edges connect to is in a subfolder of the state folder, whose name starts with this.
constexpr std::string_view server_folder_prefix = "server-";

} // namespace assetninja
