// GNU Make's jobserver, which keeps all the programs of one `make -j` to that one limit. Each program may run one job
// unasked. For each further one it takes a byte out of a pipe, and puts that back afterwards.
#pragma once

#include <optional>
#include <string>

namespace assetninja {

/// Has this process take its turns from now on. `address` is what follows "--jobserver-auth=". It does nothing if Make
/// has not passed the pipe on. Call it before any file is opened, since that could get the number of a closed pipe.
void join_job_server(const std::string& address);

/// The right to keep one core busy. Without a jobserver, there is always one.
class JobSlot {
public:
    /// Waits for a slot. Throws on Ctrl-C.
    static JobSlot take();

    static std::optional<JobSlot> try_to_take();

    JobSlot(JobSlot&& other) noexcept;
    ~JobSlot();

private:
    explicit JobSlot(int token) : token_(token) {}

    int token_;
};

} // namespace assetninja
