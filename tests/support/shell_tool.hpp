// A project whose one builder is a shell script that declares nothing.
#pragma once

#include "tests/support/answers.hpp"

#include <fstream>

inline void write_program(const fs::path& file, const std::string& text) {
    write_bytes(file, text);
    fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

/// `script` runs for each .x source, which is its $1. What it prints is the product. The source a.x is there already.
class ShellTool : public Project {
public:
    explicit ShellTool(const std::string& script, const std::string& options = "", Options more = {})
        : Project(cmake(options), std::move(more)) {
        write("../tool.sh", "exec >\"$2\"\n" + script + "\n");
        write("a.x", "a");
        use_cache();
    }

    static std::string cmake(const std::string& options) {
        return "add_asset_command(tool PATTERNS *.x OUTPUTS <NAME> COMMAND sh tool.sh <SOURCE> <OUTPUT> " + options +
               ")\nadd_asset_target(assets ALL SOURCE_DIRS assets BUILDERS tool)";
    }

    /// Builds, and returns the product of a.x.
    std::string made() {
        build();
        return product("a.x");
    }

    /// The same in a new build folder, with only the cache to go by.
    Build build_afresh() {
        fs::remove_all(build_dir);
        return build();
    }

    void share_cache_of(const Project& other) {
        environment.push_back("ASSETNINJA_CACHE_DIR=" + (other.root.parent_path() / "cache").string());
    }
};

/// Holds a script at a line of it, without a file that an observer would see come.
class Pause {
public:
    Pause(const fs::path& folder, const std::string& name) : path_(folder / name) {}

    /// It holds only the first run. Each run adds a letter to a file.
    std::string line() const {
        return "printf x >>'" + path_ + "'; while [ $(($(wc -c <'" + path_ + "'))) = 1 ]; do sleep 0.01; done\n";
    }

    void while_held(const std::function<void()>& act) const {
        wait_until([&] { return !read_bytes(path_).empty(); });
        act();
        std::ofstream(path_, std::ios::app) << "-";
    }

private:
    std::string path_;
};
