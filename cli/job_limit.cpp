#include "cli/job_limit.hpp"

#include "core/parallel.hpp"
#include "core/process.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>

#include <charconv>

namespace assetninja {

unsigned default_parallel_jobs() {
    for (const char* name : {"ASSETNINJA_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL"}) {
        if (const auto text = environment_variable(name)) {
            unsigned jobs = 0;
            const char* end = text->data() + text->size();
            if (std::from_chars(text->data(), end, jobs).ptr != end || jobs < 1 || jobs > max_parallel_jobs) {
                throw Error(fmt::format("{} must be a number from 1 to {}, not '{}'", name, max_parallel_jobs, *text));
            }
            return jobs;
        }
    }
    // GNU Make says how many jobs it was given, but not that it was given none.
    const std::string flags = " " + environment_variable("MAKEFLAGS").value_or("");
    const size_t option = flags.find(" -j");
    const auto jobs = option < flags.find(" -- ") ? std::strtoul(flags.c_str() + option + 3, nullptr, 10) : 0;
    return jobs >= 1 && jobs <= max_parallel_jobs ? static_cast<unsigned>(jobs) : core_count();
}

} // namespace assetninja
