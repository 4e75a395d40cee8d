// The C++ builder SDK. A builder is a program whose `main` returns `serve({...})`.
#pragma once

#include <assetninja/builder/files.hpp>
#include <assetninja/builder/job.hpp>
#include <assetninja/builder/request.hpp>

#include <functional>
#include <string>
#include <vector>

namespace assetninja::sdk {

struct Builder {
    /// They choose the builder's sources, as in a .gitignore file but ignoring case.
    std::vector<std::string> patterns;
    std::function<void(CreateJobs&)> create_jobs;
    std::function<void(ProcessJob&)> process_job;
    std::string version; ///< A change reruns every job. So does any change to the program.
    /// Every job depends on these files too. A path is absolute, or starts at the working folder.
    std::vector<std::string> files;
    bool platform_independent = false; ///< Its jobs run once for all platforms that have equal settings.
    bool once = false;     ///< The builder needs no patterns: it gets one source for each platform, which has no file.
    bool uncached = false; ///< Its jobs cost less than a restore, so they stay out of the cache.
};

/// Answers requests until the input ends, and returns the program's exit status. An exception fails one request.
///
/// From this call on, the standard output of the process and of its children goes to the job's log, and their standard
/// input is empty. Call it before anything flushes the standard output.
int serve(const Builder& builder) noexcept;

} // namespace assetninja::sdk
