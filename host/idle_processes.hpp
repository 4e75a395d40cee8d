// The builders' processes that wait for their next request.
//
// Each builder may come to have a process for every core, and each process holds memory and open files. So all builders
// share one list. When there are many more processes than have ever been busy at once, the longest idle one is ended.
#pragma once

#include "host/builder_process.hpp"

#include <functional>

namespace assetninja {

constexpr size_t max_spare_processes = 16;

/// One builder's part of the list. Any thread may call it.
class IdleProcesses {
public:
    IdleProcesses() = default;
    IdleProcesses(const IdleProcesses&) = delete;
    ~IdleProcesses();

    /// Starts a request. Returns the process that was last in use, or null if the caller has to start one.
    std::unique_ptr<BuilderProcess> borrow();

    /// Ends a request. `process` is null if it is not to be used again.
    void give_back(std::unique_ptr<BuilderProcess> process);

    /// Ends the processes that `is_unwanted` chooses, which is also told how long each has been idle.
    void end_if(const std::function<bool(const BuilderProcess&, std::chrono::steady_clock::duration)>& is_unwanted);
};

} // namespace assetninja
