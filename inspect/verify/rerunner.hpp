// Asking a builder again, with no effect on the products, the records or the cache.
#pragma once

#include "inspect/verify/trial.hpp"
#include "restat_tool/staging.hpp"

#include <condition_variable>

namespace assetninja {

enum class Place : uint8_t {
    copy,    ///< Among copies of the declared files, and no others.
    original ///< As in a build.
};

struct Rerun {
    Digests digests;                  ///< Empty if it failed.
    std::string error;                ///< If it failed.
    std::set<std::string> undeclared; ///< Files that it uses, and that some build would not know of.
};

/// Has processes of its own, and a folder that goes with it. Any thread may call it.
class Rerunner {
public:
    Rerunner(Inspection& inspection, DeclaredFiles& declared, const std::string& folder);
    ~Rerunner();

    Rerun run(const Trial& trial, Place place);

private:
    class Worker;

    struct Pool {
        size_t busy = 0;
        std::vector<std::unique_ptr<Worker>> idle;
    };

    Inspection& inspection_;
    DeclaredFiles& declared_;
    const TemporaryFolder folder_;
    StagingArea staging_;
    std::mutex mutex_;
    std::condition_variable returned_;
    std::map<const Builder*, Pool> pools_;
};

} // namespace assetninja
