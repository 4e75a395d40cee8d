#include "inspect/verify/rerunner.hpp"

#include "inspect/verify/file_trace.hpp"
#include "inspect/verify/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assetninja {
namespace {

/// The way to `file` from the innermost of the project's folders that has it, starting with '/'.
std::optional<std::string_view> place_in_project(std::string_view file, const Target& target) {
    size_t root_size = 0;
    const auto consider = [&](const std::string& root) {
        root_size = std::max(root_size, is_inside(file, root) ? root.size() : 0);
    };
    std::ranges::for_each(target.all_output_dirs, consider);
    for (const auto& [root, name] : target.roots) {
        consider(root);
    }
    return root_size > 0 ? std::optional(file.substr(root_size)) : std::nullopt;
}

/// What tools keep in such folders is their own affair.
bool is_in_hidden_folder(std::string_view path) {
    return parent_of(path).find("/.") != std::string_view::npos || parent_of(path).ends_with("/__pycache__");
}

std::string describe_failure(const Reply& reply) {
    const auto error = std::ranges::find(reply.diagnostics, Severity::error, &Diagnostic::severity);
    const std::string_view log = std::string_view(reply.log).substr(0, reply.log.find_last_not_of("\r\n") + 1);
    return error->message + (log.empty() ? "" : note(fmt::format("the builder's log:\n{}", log)));
}

} // namespace

/// One process of one builder, with its sandbox.
class Rerunner::Worker {
public:
    Worker(Rerunner& owner, const Builder& builder)
        : owner_(owner), target_(owner.inspection_.target()), folder_(join(owner.folder_.path(), "worker-")),
          sandbox_(join(folder_.path(), "copy")) {
        if (owner.traced_.contains(&builder)) {
            trace_.emplace(builder.config->command, join(folder_.path(), "trace"));
        }
        host_.emplace(builder.name(), trace_ ? trace_->command() : builder.config->command);
        for (const auto& [file, stat] : builder.files) {
            own_files_.insert(real_path(file));
            if (!builder.config->is_stock && place_in_project(normalize(file), target_)) {
                sandbox_.add_file(normalize(file));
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
        if (trace_) {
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
        JobRequest request{source, job.declared, owner_.inspection_.graph().inputs_of(job), staging.outputs(),
                           staging.temp_dir()};
        for (JobInput& input : request.inputs) {
            input.file = locate(input.file);
        }
        const ProcessJobReply reply = host_->process_job(request);
        common = static_cast<const Reply&>(reply);
        return reply.failed() ? Digests() : digests_of(staging.hash_outputs(), reply.product_dependencies);
    }

    /// An original that it has read, or one whose copy it has missed.
    std::set<std::string> find_undeclared(const Trial& trial, const Reply& reply) {
        FileTrace::Accesses accesses = trace_->take();
        std::set<std::string> suspects;
        for (const std::string& file : accesses.missed) {
            if (std::string original = sandbox_.with_originals(file); original != file) {
                accesses.read.insert(std::move(original));
            }
        }
        std::ranges::copy_if(accesses.read, std::inserter(suspects, suspects.end()), [&](const std::string& file) {
            const auto place = place_in_project(file, target_);
            return !is_inside(file, owner_.folder_.path()) && !is_in_hidden_folder(place.value_or(file)) &&
                   (place || !trace_->is_installed(file)) && stat_file(file).is_file() &&
                   !own_files_.contains(real_path(file));
        });
        if (suspects.empty()) {
            return {};
        }
        // This reply counts too: a process declares a module when it first imports it, for whichever job that is.
        std::set<std::string> declared;
        const auto allow = [&](const std::string& file) { declared.insert(real_path(file)); };
        std::ranges::for_each(owner_.declared_.of(trial), allow);
        for (const std::string& name : reply.source_dependencies) {
            std::ranges::for_each(owner_.declared_.named(*trial.source->platform, sandbox_.with_originals(name)),
                                  allow);
        }
        std::erase_if(suspects, [&](const std::string& file) { return declared.contains(real_path(file)); });
        return suspects;
    }

    Rerunner& owner_;
    const Target& target_;
    const TemporaryFolder folder_;
    Sandbox sandbox_;
    std::set<std::string> own_files_; ///< The real paths of those that the builder's identity covers.
    std::optional<FileTrace> trace_;
    std::optional<BuilderHost> host_;
    Place place_ = Place::copy;
};

Rerunner::Rerunner(Inspection& inspection, DeclaredFiles& declared, std::set<const Builder*> traced,
                   const std::string& folder)
    : inspection_(inspection), declared_(declared), traced_(std::move(traced)), folder_(join(folder, "reruns-")),
      staging_(folder_.path()) {}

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

std::set<const Builder*> find_traceable(const std::set<const Builder*>& builders, const std::string& folder) {
    std::set<const Builder*> traceable;
    for (const Builder* builder : builders) {
        if (builder->config->is_stock) {
            continue; // they read only through the SDK
        }
        const FileTrace trace(builder->config->command, join(folder, "trace"));
        if (const DescribeReply reply = BuilderHost(builder->name(), trace.command()).describe(); !reply.failed()) {
            traceable.insert(builder);
        } else {
            warn(fmt::format("cannot watch which files builder '{}' opens, so some undeclared ones may go unnoticed",
                             builder->name()) +
                 note("that takes strace 5.6 or later: " + describe_failure(reply)));
        }
    }
    return traceable;
}

} // namespace assetninja
