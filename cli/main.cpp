#include "cache/settings.hpp"
#include "cli/subcommands.hpp"
#include "driver/build.hpp"
#include "driver/console.hpp"
#include "generator/conflicts.hpp"

#include <CLI/CLI.hpp>

namespace assetninja {
namespace {

/// The options that say which asset targets a subcommand is about.
struct TargetChoice {
    std::string build_dir = ".";
    std::string name;
    std::string file;

    void add_to(CLI::App& subcommand) {
        subcommand.add_option("-C", build_dir, "The build folder (default: this one)");
        subcommand.add_option("--target", name, "Only this asset target");
        subcommand.add_option("--target-file", file)->group(""); // how the build system calls us
    }

    std::vector<Target> load() const {
        std::vector<Target> targets;
        std::vector<std::string> names;
        for (const std::string& path : file.empty() ? find_target_files(build_dir) : std::vector{file}) {
            Target target = load_target(path);
            names.push_back(target.name);
            if (name.empty() || name == target.name) {
                targets.push_back(std::move(target));
            }
        }
        if (targets.empty()) {
            throw Error("there is no asset target '" + name + "'" + spelling_note(name, names));
        }
        return targets;
    }

    std::vector<std::string> catalogs() const {
        std::vector<std::string> files;
        for (const Target& target : load()) {
            for (const Platform& platform : target.platforms) {
                files.push_back(join(join(target.output_dir, platform.folder), catalog_name));
            }
        }
        return files;
    }
};

int run(int argc, char** argv) {
    CLI::App app("The asset pipeline for C++ games that build with CMake.", "assetninja");
    app.set_version_flag("--version", "assetninja " ASSETNINJA_VERSION);
    app.require_subcommand(1);
    TargetChoice targets;

    CLI::App& build = *app.add_subcommand("build", "Bring the products up to date");
    targets.add_to(build);
    std::optional<unsigned> parallel_jobs;
    build.add_option("-j,--jobs", parallel_jobs, "Parallel jobs")->check(CLI::Range(1U, max_parallel_jobs));
    std::optional<std::string> shard;
    build.add_option("--shard", shard, "K/N: only fill the cache, with the Kth of N parts")
        ->envname("ASSETNINJA_SHARD");

    CLI::App& catalog = *app.add_subcommand("catalog", "List the products");
    targets.add_to(catalog);
    std::vector<std::string> files;
    catalog.add_option("files", files, "Catalog files (default: those of the build folder)");
    bool as_json = false;
    catalog.add_flag("--json", as_json, "Print a JSON list");

    CLI::App& cache = *app.add_subcommand("cache", "Look into the cache, and look after it")->require_subcommand(1);
    const CLI::App& stats = *cache.add_subcommand("stats", "Show its place and size");
    CLI::App& trim = *cache.add_subcommand("trim", "Remove what was used least recently");
    std::optional<std::string> size;
    trim.add_option("--size", size, "What to leave, such as 500M (default: ASSETNINJA_CACHE_SIZE)");
    const CLI::App& clear = *cache.add_subcommand("clear", "Remove all that it holds");
    CLI::App& keys = *cache.add_subcommand("keys", "Show what goes into the jobs' keys, to compare two machines");
    targets.add_to(keys);
    std::vector<std::string> sources;
    keys.add_option("sources", sources, "Source paths or patterns (default: all)");

    CLI11_PARSE(app, argc, argv);
    if (stats.parsed()) {
        return cache_stats_command();
    }
    if (keys.parsed()) {
        return cache_keys_command(targets.load(), sources);
    }
    if (trim.parsed()) {
        return cache_trim_command(size ? std::optional(parse_size(*size, "--size")) : std::nullopt);
    }
    if (clear.parsed()) {
        return cache_trim_command(0);
    }
    if (build.parsed()) {
        return build_command(targets.load(), parallel_jobs, shard);
    }
    return catalog_command(files.empty() ? targets.catalogs() : files, as_json);
}

} // namespace
} // namespace assetninja

int main(int argc, char** argv) {
    return assetninja::report_errors([&] { return assetninja::run(argc, argv); });
}
