#pragma once

#include "builders/host/protocol.hpp"
#include "core/process.hpp"

#include <functional>
#include <mutex>
#include <thread>

namespace assetninja {

/// Runs one builder: a resident process for each request under way, started on demand and ended with this object.
/// Any thread may call it. A builder that crashes or garbles its reply gives a failed reply, and is started anew.
class BuilderHost {
public:
    /// A process behind a `launcher` may hold a slot of a cluster, which another builder or another user is queueing
    /// for. So it is ended once it has had nothing to do for a second or two.
    BuilderHost(std::string name, Command command, std::span<const std::string> launcher = {});
    ~BuilderHost();

    DescribeReply describe() { return ask<DescribeReply>(describe_request()); }
    CreateJobsReply create_jobs(const SourceRequest& request) {
        return ask<CreateJobsReply>(create_jobs_request(request));
    }
    ProcessJobReply process_job(const JobRequest& request) {
        return ask<ProcessJobReply>(process_job_request(request));
    }

private:
    template <typename SomeReply>
    SomeReply ask(std::string request) {
        SomeReply reply;
        exchange(std::move(request), reply, [&](const std::string& line) { read_reply(line, reply); });
        return reply;
    }

    void exchange(std::string request, Reply& reply, const std::function<void(const std::string&)>& read);
    std::unique_ptr<Dialogue> take_process();
    void end_idle_processes(const std::stop_token& stop);

    std::string name_;
    Command command_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Dialogue>> idle_; ///< The longest idle first.
    size_t fewest_idle_ = 0;                      ///< Since `end_idle_processes` last looked.
    std::jthread reaper_;
};

} // namespace assetninja
