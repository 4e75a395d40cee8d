#include "cli/job_limit.hpp"

#include "core/job_server.hpp"
#include "core/machine.hpp"
#include "core/path.hpp"
#include "core/process.hpp"
#include "core/system.hpp"
#include "host/idle_processes.hpp"

#include <algorithm>
#include <sstream>

namespace assetninja {
namespace {

/// The value of the last of Make's options that starts with `start`.
std::optional<std::string> option_of_make(std::string_view start) {
    std::istringstream words(environment_variable("MAKEFLAGS").value_or(""));
    std::optional<std::string> value;
    for (std::string word; words >> word && word != "--";) {
        value = word.starts_with(start) ? word.substr(start.size()) : value;
    }
    return value;
}

std::optional<unsigned> to_limit(const std::optional<std::string>& text) {
    const auto jobs = text ? std::strtoul(text->c_str(), nullptr, 10) : 0;
    return jobs >= 1 && jobs <= max_parallel_jobs ? std::optional(static_cast<unsigned>(jobs)) : std::nullopt;
}

/// Ninja tells its commands nothing, so its -j is read from its own command line.
std::optional<unsigned> limit_of_ninja() {
    for (const std::vector<std::string>& words : commands_of_ancestors(/*count=*/2)) { // a shell may lie between
        if (!name_of(words.front()).starts_with("ninja")) {
            continue;
        }
        std::optional<std::string> value;
        for (size_t i = 1; i < words.size() && words[i] != "--"; ++i) {
            const bool has_letters = words[i].starts_with('-') && !words[i].starts_with("--");
            const size_t option = has_letters ? words[i].find_first_of("Cdfjkltw") : std::string::npos; // with a value
            if (option != std::string::npos) {
                const bool is_jobs = words[i][option] == 'j';
                const bool stands_apart = option + 1 == words[i].size() && i + 1 < words.size();
                const std::string text = stands_apart ? words[++i] : words[i].substr(option + 1);
                value = is_jobs ? text : value;
            }
        }
        return to_limit(value);
    }
    return std::nullopt;
}

unsigned follow_outer_build() {
    if (const auto address = option_of_make("--jobserver-auth=")) {
        join_job_server(*address);
    }
    auto jobs = number_from_environment("CMAKE_BUILD_PARALLEL_LEVEL", max_parallel_jobs);
    const auto of_make = to_limit(option_of_make("-j"));
    jobs = jobs ? jobs : of_make ? of_make : core_count();
    return std::min({*jobs, of_make.value_or(*jobs), limit_of_ninja().value_or(*jobs)});
}

} // namespace

unsigned choose_parallel_jobs(unsigned wanted) {
    if (wanted == 0) {
        const auto named = number_from_environment("ASSETNINJA_JOBS", max_parallel_jobs);
        wanted = named ? *named : follow_outer_build();
    }
    // A builder's process has pipes, an event loop and an observer, and its job a socket and files.
    constexpr uint64_t files_for_a_job = 14;
    constexpr uint64_t other_files = 128 + max_spare_processes * files_for_a_job;
    const uint64_t allowed = allow_open_files(other_files + wanted * files_for_a_job);
    return static_cast<unsigned>(std::max(allowed, other_files + files_for_a_job) - other_files) / files_for_a_job;
}

bool is_make_pretending() {
    const std::string flags = environment_variable("MAKEFLAGS").value_or("");
    const std::string letters = flags.substr(0, flags.find_first_of(" -"));
    return letters.find_first_of("nqt") != std::string::npos;
}

} // namespace assetninja
