// The rerunner asks a builder again, with no effect on the products, the records or the cache.
#pragma once

#include "inspect/verify/trial.hpp"
#include "restat_tool/staging.hpp"

#include <condition_variable>

namespace assetninja {

enum class Place : uint8_t {
    copy,    ///< The request runs among copies of the declared files, and no others.
    original ///< It runs among the real files, as in a build.
};

struct Rerun {
    Digests digests;                  ///< It is empty if it failed.
    std::string error;                ///< It is set if the request failed.
    std::set<std::string> undeclared; ///< Files that it uses, and that some build would not know of.
};

/// It has its own builder processes, and a folder that is removed with it. Any thread may call it.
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
