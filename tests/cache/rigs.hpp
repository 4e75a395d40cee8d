// Checkouts that use a cache, and the servers that they share it through. All of it is in scratch folders and on
// loopback.
#pragma once

#include "tests/support/project.hpp"

#include <optional>

using Strings = std::vector<std::string>;

/// A project with a local cache of its own, or with the one in `cache_dir`.
class Checkout : public Project {
public:
    explicit Checkout(const std::string& cmake = "add_asset_target(assets ALL SOURCE_DIRS assets BUILDERS puppet copy)",
                      Options options = {});

    /// Replaces any earlier value.
    void set(const std::string& name, const std::string& value);

    void share_cache_of(const Checkout& other);
    void use_remote(const std::string& url, const std::string& mode = "read");

    /// Five cacheable jobs that have one of everything between them, and a copy.
    void write_sample() const;
    static inline const Jobs all_jobs{"a.job", "b.job", "c.job", "d.job", "made.job", "plain.txt"};
    static inline const Jobs only_the_copy{"plain.txt"};

    /// Builds, and checks that no cacheable job has run and that the output is that of `original`.
    void check_restores(const Checkout& original);

    /// Builds, and checks that the output is that of `original`. Returns the warnings about caches.
    Strings build_despite_trouble(const Checkout& original);

    /// Leaves it as after a fresh checkout, but for the cache.
    void forget_build() const;

    /// From now on, a build can write only so many bytes to the cache.
    void fill_disk_after(size_t bytes);

    fs::path beside(const std::string& name) const { return root.parent_path() / name; }

    fs::path cache_dir;
};

/// A server's process and its folder.
class Server {
public:
    Server();
    Server(const Server&) = delete;
    ~Server();

    /// tests/cache/server.py, with these options. Its files outlast a restart.
    void start_strict(const Strings& options = {});

    /// With the configuration in docs/caching.md, a self-signed `certificate()` and the writer "ci:s3cret".
    /// If `has_default_limit`, it takes no body of more than 1 MiB.
    void start_nginx(bool has_default_limit = false);

    void start(const Strings& arguments, const Strings& environment = {});
    void stop() { program_.reset(); }

    std::string log() const { return program_->output(); }
    fs::path certificate() const { return folder / "cache.crt"; }

    const fs::path folder;
    const fs::path files = folder / "files";
    std::string url;

private:
    std::optional<Program> program_;
};

int free_port();
void wait_for_listener(int port);

/// All that are below `folder`.
std::vector<fs::path> files_in(const fs::path& folder);

/// `harm` is "cut", "alter" or "remove".
void spoil(const fs::path& file, const std::string& harm);

/// Runs a program that must succeed, and returns its output.
std::string run_tool(const Strings& arguments, const Strings& environment = {});

/// The lines of `text` that have `part` in them.
Strings lines_with(const std::string& text, const std::string& part);
