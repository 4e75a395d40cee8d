#pragma once

#include "core/folder.hpp"
#include "core/interrupt.hpp"
#include "driver/console.hpp"
#include "generator/records.hpp"
#include "generator/target.hpp"
#include "restat_tool/staging.hpp"

#include <atomic>

namespace assetninja {

/// What a build holds from its start to its end. Making one waits until no other build has the output folder.
class Workspace {
public:
    Workspace(const Target& built, unsigned parallel_jobs);

    /// Keeps the work that was finished, if the build ends early.
    ~Workspace();

    ProductFolder& folder_of(const DeclaredProduct& product) { return product.intermediate ? intermediates : products; }

    /// A path that nothing has used, on the products' file system. Any thread may call it.
    std::string new_staging_folder();

private:
    std::unique_ptr<File> lock_;
    InterruptHandler interrupt_handler_;
    std::once_flag has_staging_;
    std::optional<TemporaryFolder> staging_;
    std::atomic<size_t> staging_count_ = 0;

public:
    const Target& target;
    const unsigned threads;
    Console console;
    Records records;
    ProductFolder products;
    ProductFolder intermediates;
};

/// How the folders of the servers that edges talk to are named, in the state folder.
constexpr std::string_view server_folder_prefix = "server-";

} // namespace assetninja
