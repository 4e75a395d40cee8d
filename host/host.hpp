#pragma once

#include "core/process.hpp"
#include "host/protocol.hpp"

#include <functional>
#include <mutex>
#include <thread>

namespace assetninja {

struct HostOptions {
    /// Goes before the command. A process behind it may hold a slot of a cluster, which another builder or another
    /// user is queueing for. So it is ended once it has had nothing to do for a second or two.
    std::vector<std::string> launcher;

    /// For each request. Zero is no limit. The default is long enough for any bake, and is none behind a launcher.
    std::optional<std::chrono::seconds> timeout;

    bool is_stock = false; ///< A crash is then most likely that of a decoding library, on a damaged source.
};

/// Runs one builder: a resident process for each request under way, started on demand and ended with this object.
/// Any thread may call it. A builder that crashes, hangs or garbles its reply gives a failed reply, and is started
/// anew. So is one that keeps growing, between two requests.
class BuilderHost {
public:
    BuilderHost(std::string name, Command command, HostOptions options = {});
    ~BuilderHost();

    DescribeReply describe() { return ask<DescribeReply>(describe_request(), ""); }
    CreateJobsReply create_jobs(const SourceRequest& request) {
        return ask(create_jobs_request(request), request.source, CreateJobsReply{.source = request.source});
    }
    ProcessJobReply process_job(const JobRequest& request) {
        return ask<ProcessJobReply>(process_job_request(request), request.source.source, {}, request.lend_cores);
    }

private:
    struct Process;

    /// `source` is empty for describe.
    template <typename SomeReply>
    SomeReply ask(std::string request, const std::string& source, SomeReply reply = {},
                  const LendCores& lend_cores = {}) {
        exchange(std::move(request), source, reply, lend_cores,
                 [&](const std::string& line) { read_reply(line, reply); });
        return reply;
    }

    void exchange(std::string request, const std::string& source, Reply& reply, const LendCores& lend_cores,
                  const std::function<void(const std::string&)>& read);
    std::string await_reply(LineProcess& process, const std::string& source) const;
    std::unique_ptr<Process> take_process();
    void end_idle_processes(const std::stop_token& stop);

    std::string name_;
    Command command_;
    HostOptions options_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Process>> idle_; ///< The longest idle first.
    size_t fewest_idle_ = 0;                     ///< Since `end_idle_processes` last looked.
    std::jthread reaper_;
};

} // namespace assetninja
