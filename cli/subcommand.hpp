// The command line. Only subcommand.cpp includes CLI11, which is slow to compile.
#pragma once

#include "generator/project/target.hpp"

#include <functional>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace assetninja {

/// The options that say which asset targets a subcommand is about.
struct TargetChoice {
    std::string build_dir;
    std::string preset;
    std::string config;
    std::string name;
    std::string file;
    std::string make; ///< The Make program, if that is what runs the build.

    /// Throws if there is none.
    std::vector<Target> load() const;

    /// Does the same, and notes that their configuration is the one that was built last.
    std::vector<Target> load_to_build() const;
};

/// The program, or one of its subcommands. Each option's value is in place when the action runs, and lives as long.
class Subcommand {
public:
    /// Has `describe` add the subcommands, and runs the one that the arguments name. Returns the exit status.
    static int run(int argc, char** argv, const std::function<void(Subcommand)>& describe);

    Subcommand add(const std::string& name, const std::string& summary);

    /// `action` returns the exit status. A subcommand that has none needs a subcommand of its own.
    void on_run(std::function<int()> action);

    const bool& flag(const std::string& name, const std::string& help);

    /// Its default is the environment's `variable`, if that is given.
    const std::optional<std::string>& option(const std::string& name, const std::string& help,
                                             const std::string& variable = "");

    /// From 1.
    const std::optional<unsigned>& number(const std::string& name, const std::string& help);

    const std::vector<std::string>& arguments(const std::string& name, const std::string& help);

    /// -C, --preset, --config and --target.
    const TargetChoice& targets();

    /// -j, or its default.
    const unsigned& parallel_jobs();

    /// Refuses `option` together with any of `others`.
    void exclude(const std::string& option, const std::vector<std::string>& others);

    /// Refuses any of `others` without `option`.
    void require(const std::string& option, const std::vector<std::string>& others);

private:
    struct Program;

    Subcommand(Program& program, CLI::App& app) : program_(&program), app_(&app) {}

    template <typename Value>
    Value& keep();

    Program* program_;
    CLI::App* app_;
};

// Each is in the file of its name.
void add_build(Subcommand program);
void add_cache(Subcommand program);
void add_catalog(Subcommand program);
void add_explain(Subcommand program);
void add_graph(Subcommand program);
void add_report(Subcommand program);
void add_verify(Subcommand program);
void add_watch(Subcommand program);

} // namespace assetninja
