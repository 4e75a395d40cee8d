// What a builder is asked. It answers by adding to the request.
#pragma once

#include <assetninja/builder/job.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <set>

namespace assetninja::sdk {

/// The part that both kinds of request share. Each function records what it looked for, found or not, as a source
/// dependency. A `name` is a source path, which may leave the root with "..", or an absolute path. It is never a glob.
struct Request {
    std::string source;
    std::filesystem::path file;
    std::vector<std::filesystem::path> source_dirs;
    std::string platform; ///< It is empty for a platform-independent builder.
    Value settings;

    std::set<std::string> source_dependencies;
    std::vector<Diagnostic> diagnostics; ///< An error here fails the request, as an exception does.

    /// What `find` and `glob` have given for each name. With it the build can tell whether a file came and went.
    std::map<std::string, std::set<std::string>> look_ups;
    bool is_observed = false; ///< Whether the build sees for itself which files this request uses.

    /// Returns the file that `name` stands for. Call it for each file that a library opens by itself.
    std::optional<std::filesystem::path> find(const std::string& name);

    std::string read(const std::string& name);
    std::string read_text(const std::string& name); ///< See read_text_file.
    Value read_json(const std::string& name);

    /// Returns the source paths that match, sorted, without `source` itself.
    std::vector<std::string> glob(const std::string& pattern);

    void warn(const std::string& message, const std::string& about = {}, int line = 0);
};

struct CreateJobs : Request {
    std::vector<Job> jobs;
    std::vector<Hint> hints;
};

/// Another job's product.
struct Input {
    struct Reference {
        std::string asset_id;
        SubId sub_id = 0;
    };

    std::string source;
    SubId sub_id = 0;
    std::string path;
    std::filesystem::path file;
    std::string type;
    std::string label;

    // The catalog's fields, which only a closure's inputs have.
    std::string asset_id;
    uint64_t size = 0;
    std::string hash;
    std::vector<Reference> dependencies;

    std::string read() const;
};

struct ProcessJob : Request {
    Job job; ///< The job as create_jobs declared it.
    std::vector<Input> inputs;
    std::map<SubId, std::filesystem::path> outputs;
    std::filesystem::path temp_dir; ///< The folder does not exist until `make_temp_dir` is called.

    std::vector<ProductDependency> product_dependencies;

    const Input& input(const std::string& of_source, SubId sub_id) const;

    /// Returns the file to write a product to.
    const std::filesystem::path& output(SubId sub_id) const;
    void write(SubId sub_id, std::string_view bytes) const;

    /// Makes and returns A folder for scratch files, which the build deletes.
    const std::filesystem::path& make_temp_dir() const;

    /// Borrows up to `wanted` cores that the build has idle, besides the job's own, until the job ends. Returns how
    /// many it got. Call it from one thread at a time, and give the same products whatever it returns.
    unsigned spare_cores(unsigned wanted) const;

    /// Waits until the job may hold so many bytes of memory in all. Call it before a large allocation, so that the
    /// build does not run more such jobs at once than fit.
    void reserve_memory(uint64_t bytes) const;

    /// Sends a line to the build, and returns the answer. `serve` sets it, if the build takes questions.
    std::function<std::string(const std::string&)> ask;
};

} // namespace assetninja::sdk
