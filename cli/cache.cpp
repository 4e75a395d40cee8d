#include "cache/housekeeping.hpp"
#include "cache/settings.hpp"
#include "cli/job_limit.hpp"
#include "cli/subcommand.hpp"
#include "inspect/keys.hpp"

#include <fmt/format.h>

namespace assetninja {
namespace {

CacheLayout layout_of(const CacheSettings& settings) {
    if (settings.folder.empty()) {
        throw Error("this user has no home folder, and so no cache" + note("set ASSETNINJA_CACHE_DIR"));
    }
    return CacheLayout(settings.folder);
}

int print_stats() {
    const CacheSettings settings = read_cache_settings();
    const CacheUsage usage = measure_cache(layout_of(settings));
    fmt::print("folder:  {}{}\n", settings.folder, settings.is_on ? "" : " (turned off)");
    fmt::print("size:    {} of {}\n", format_size(usage.bytes), format_size(settings.max_bytes));
    fmt::print("entries: {}\nblobs:   {}\n", usage.entries, usage.blobs);
    if (settings.remote) {
        fmt::print("remote:  {} ({})\n", settings.remote->name, settings.writes_to_remote ? "read-write" : "read");
    }
    return 0;
}

int print_keys(const std::vector<Target>& targets, const std::vector<std::string>& patterns) {
    std::string text;
    for (Inspection& inspection : Inspections(targets, choose_parallel_jobs(0))) {
        if (const std::string keys = describe_keys(inspection, patterns); !keys.empty()) {
            text += fmt::format("target {}\n{}", inspection.target().name, keys);
        }
    }
    if (text.empty()) {
        throw Error("no job has such a source" + note("a source path starts at the source folder"));
    }
    fmt::print("{}", text);
    return 0;
}

/// Without `max_bytes`, to the configured size.
int trim_to(std::optional<uint64_t> max_bytes) {
    const CacheSettings settings = read_cache_settings();
    const CacheUsage left = trim_cache(layout_of(settings), max_bytes.value_or(settings.max_bytes));
    fmt::print("{} left in '{}'\n", format_size(left.bytes), settings.folder);
    return 0;
}

} // namespace

void add_cache(Subcommand program) {
    Subcommand cache = program.add("cache", "Look into the cache, and look after it");
    cache.add("stats", "Show its place and size").on_run(print_stats);

    Subcommand trim = cache.add("trim", "Remove what was used least recently");
    const auto& size = trim.option("--size", "What to leave, such as 500M (default: ASSETNINJA_CACHE_SIZE)");
    trim.on_run([&] { return trim_to(size ? std::optional(parse_size(*size, "--size")) : std::nullopt); });

    cache.add("clear", "Remove all that it holds").on_run([] { return trim_to(0); });

    Subcommand keys = cache.add("keys", "Show what goes into the jobs' keys, to compare two machines");
    const TargetChoice& targets = keys.targets();
    const auto& sources = keys.arguments("sources", "Source paths or patterns (default: all)");
    keys.on_run([&] { return print_keys(targets.load(), sources); });
}

} // namespace assetninja
