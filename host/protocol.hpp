// The builder protocol's messages, to and from JSON. Reading one that is malformed throws.
#pragma once

#include "core/hash.hpp"
#include "host/declarations.hpp"
#include "host/observation.hpp"

#include <assetninja/diagnostic.hpp>

#include <chrono>
#include <functional>
#include <span>

namespace assetninja {

/// A request to create jobs, and the start of a request to process one.
struct SourceRequest {
    std::string source;
    std::string file;
    std::span<const std::string> source_dirs;
    std::string_view platform;
    std::string_view settings; ///< The text is JSON.
    bool is_observed = false;
};

/// A product's name in the catalog.
struct ProductName {
    Hash asset_id;
    SubId sub_id{};

    auto operator<=>(const ProductName&) const = default;
    static auto fields(auto& self) { return std::tie(self.asset_id, self.sub_id); }
};

struct JobInput {
    struct CatalogFields {
        Hash asset_id;
        uint64_t size = 0;
        Hash hash;
        std::vector<ProductName> dependencies;
    };

    std::string_view source;
    const DeclaredProduct* product = nullptr;
    std::string file;
    std::optional<CatalogFields> catalog; ///< It is set for the members of a closure.
};

/// What a running job may ask the build for.
class Resources {
public:
    /// Lends it up to so many idle cores, and returns how many it got.
    virtual unsigned lend_cores(unsigned wanted) = 0;

    /// Waits until it may hold so many bytes of memory in all.
    virtual void reserve_memory(uint64_t bytes) = 0;

protected:
    ~Resources() = default;
};

struct JobRequest {
    SourceRequest source;
    const DeclaredJob* job = nullptr;
    std::vector<JobInput> inputs;
    std::vector<std::string> outputs; ///< A file for each of the job's products.
    std::string temp_dir;
    std::span<const std::string> planned; ///< The source dependencies of the job's plan.
    Resources* resources = nullptr;       ///< It is null for a job that runs on another machine.
};

/// What every reply has.
struct Reply {
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> source_dependencies;          ///< The list is sorted and normalised.
    std::map<std::string, std::vector<std::string>> found; ///< What some of them stood for when the builder looked.
    std::vector<std::string> loaded; ///< Files that the process has loaded permanently, or looked for to that end.
    Observation observation;
    std::optional<std::string> changed_part; ///< A file of the builder's that is not as its identity describes it.
    std::string log;
    std::chrono::steady_clock::duration cost{}; ///< How long the builder took.
    uint64_t peak_memory = 0;                   ///< The most bytes that it was seen to hold. A quick request has none.
    bool is_missing = false; ///< The builder crashed, or its reply was garbled. `diagnostics` says how.

    bool failed() const;
};

struct DescribeReply : Reply {
    Description description;
};

struct CreateJobsReply : Reply {
    std::string source;            ///< The source that the reply is about. Set it before the reply is read.
    std::vector<DeclaredJob> jobs; ///< The list is sorted by name.
    std::vector<Hint> hints;
};

struct ProcessJobReply : Reply {
    std::vector<ProductDependency> product_dependencies; ///< The list is sorted by `from`.
};

std::string describe_request();
std::string create_jobs_request(const SourceRequest& request);
std::string process_job_request(const JobRequest& request);

/// Returns the answer to `line` if that asks for cores or memory, and nothing if it is a reply.
std::optional<std::string> answer_question(const std::string& line, Resources* resources);

void read_reply(const std::string& line, DescribeReply& reply);
void read_reply(const std::string& line, CreateJobsReply& reply);
void read_reply(const std::string& line, ProcessJobReply& reply);

} // namespace assetninja
