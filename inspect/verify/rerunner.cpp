#include "inspect/verify/rerunner.hpp"

#include "generator/project/identity.hpp"
#include "inspect/verify/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assetninja {
namespace {

std::string describe_failure(const Reply& reply) {
    return std::ranges::find(reply.diagnostics, Severity::error, &Diagnostic::severity)->message + note_on_log(reply);
}

} // namespace

/// One process of one builder, with its sandbox.
class Rerunner::Worker {
public:
    Worker(Rerunner& owner, const Builder& builder)
        : owner_(owner), target_(owner.inspection_.target()), folder_(join(owner.folder_.path(), "worker-")),
          sandbox_(join(folder_.path(), "copy")) {
        const BuilderConfig& config = *builder.config;
        host_.emplace(builder.name(), Launch{config.command, best_observing(config)},
                      HostOptions{.timeout = config.timeout});
        host_->describe(); // what it uses to start is not any request's
        for (const auto& [file, part] : builder.host->parts()) {
            if (!config.is_stock() && part.stat.is_file() && target_.is_in_project(file)) {
                sandbox_.add_file(file);
            }
        }
    }

    Rerun run(const Trial& trial, Place place) {
        place_ = place;
        std::vector<std::string> source_dirs;
        for (const std::string& folder : trial.source->platform->source_dirs) {
            sandbox_.add_folder(folder);
            source_dirs.push_back(locate(folder));
        }
        SourceRequest request = trial.source->request(*trial.assignment);
        request.file = locate(request.file);
        request.source_dirs = source_dirs;

        Rerun rerun;
        Reply reply;
        try {
            if (place == Place::copy) {
                std::ranges::for_each(owner_.declared_.folders_of(trial),
                                      [&](auto& folder) { sandbox_.add_folder(folder); });
                sandbox_.hold(owner_.declared_.of(trial));
            }
            rerun.digests =
                trial.job != nullptr ? process_job(*trial.job, request, reply) : create_jobs(request, reply);
            rerun.error = reply.failed() ? describe_failure(reply) : "";
        } catch (const Error& error) {
            throw_if_interrupted();
            rerun.error = error.what();
        }
        rerun.error = sandbox_.with_originals(std::move(rerun.error));
        if (trial.builder().observing == Observing::nothing || trial.builder().config->declares_all) {
            rerun.undeclared = find_undeclared(trial, reply);
        }
        return rerun;
    }

private:
    std::string locate(const std::string& path) const {
        return place_ == Place::copy && !path.empty() ? sandbox_.copy_of(path) : path;
    }

    Digests create_jobs(const SourceRequest& request, Reply& common) {
        const CreateJobsReply reply = host_->create_jobs(request);
        common = static_cast<const Reply&>(reply);
        return reply.failed() ? Digests() : digests_of(reply.jobs, reply.hints);
    }

    Digests process_job(const Job& job, const SourceRequest& source, Reply& common) {
        const Staging staging(owner_.staging_, job.declared->products);
        std::vector<std::string> planned = job.plan->source_dependencies.vector();
        // Its plan has declared the source paths. Other names may have been observed.
        std::erase_if(planned,
                      [&](auto& name) { return is_absolute(name) && job.builder().observing != Observing::nothing; });
        JobRequest request{
            source, job.declared, owner_.inspection_.graph().inputs_of(job), staging.outputs(), staging.temp_dir(),
            planned};
        for (JobInput& input : request.inputs) {
            input.file = locate(input.file);
        }
        const ProcessJobReply reply = host_->process_job(request);
        common = static_cast<const Reply&>(reply);
        return reply.failed() ? Digests() : digests_of(staging.hash_outputs(), reply.product_dependencies);
    }

    /// Returns the undeclared files that the builder has read, or has looked for among the copies.
    std::set<std::string> find_undeclared(const Trial& trial, const Reply& reply) {
        const Builder& builder = trial.builder();
        std::set<std::string> declared;
        const auto allow = [&](const std::string& file) { declared.insert(real_path(sandbox_.with_originals(file))); };
        for (const std::string& name : reply.source_dependencies) {
            std::ranges::for_each(owner_.declared_.named(*trial.source->platform, sandbox_.with_originals(name)),
                                  allow);
        }
        loaded_.insert(reply.loaded.begin(), reply.loaded.end());
        std::ranges::for_each(loaded_, allow);
        std::set<std::string> undeclared;
        for (const auto& [path, access] : reply.observation.accesses) {
            const std::string file = sandbox_.with_originals(path);
            const bool is_hidden =
                parent_of(target_.portable_path(file)).find("/.") != std::string_view::npos; // a tool's cache
            if (!access.is_declared && !access.is_retained && !access.was_written && !is_hidden &&
                try_to_stat(file).is_file() && !builder.installed.contain(file) && !builder.has_stand_in_for(file) &&
                !is_irrelevant(target_, file, access) && !builder.host->parts().contains(file) &&
                !declared.contains(real_path(file))) {
                undeclared.insert(file);
            }
        }
        return undeclared;
    }

    Rerunner& owner_;
    const Target& target_;
    const TemporaryFolder folder_;
    Sandbox sandbox_;
    /// The files that its replies have listed as `loaded`, which count for all later requests.
    std::set<std::string> loaded_;
    std::optional<BuilderHost> host_;
    Place place_ = Place::copy;
};

Rerunner::Rerunner(Inspection& inspection, DeclaredFiles& declared, const std::string& folder)
    : inspection_(inspection), declared_(declared), folder_(join(folder, "reruns-")), staging_(folder_.path()) {}

Rerunner::~Rerunner() = default;

Rerun Rerunner::run(const Trial& trial, Place place) {
    const Builder& builder = trial.builder();
    const std::string& max_jobs = builder.config->max_jobs;
    const size_t limit = max_jobs.empty() ? inspection_.threads() : std::stoul(max_jobs);

    std::unique_lock lock(mutex_);
    Pool& pool = pools_[&builder];
    returned_.wait(lock, [&] { return pool.busy < limit; });
    ++pool.busy;
    std::unique_ptr<Worker> worker;
    if (!pool.idle.empty()) {
        worker = std::move(pool.idle.back());
        pool.idle.pop_back();
    }
    lock.unlock();

    const auto give_back = [&] {
        lock.lock();
        --pool.busy;
        if (worker) {
            pool.idle.push_back(std::move(worker));
        }
        returned_.notify_all();
    };
    try {
        worker = worker ? std::move(worker) : std::make_unique<Worker>(*this, builder);
        Rerun rerun = worker->run(trial, place);
        give_back();
        return rerun;
    } catch (...) {
        give_back();
        throw;
    }
}

} // namespace assetninja
