// Speaks the protocol to one real builder, without CMake, Ninja or the driver.
#pragma once

#include "core/folder.hpp"
#include "core/process.hpp"

#include <assetninja/document.hpp>

#include <map>

namespace assetninja::test {

using Strings = std::vector<std::string>;

/// JSON text in the one spelling that `Reply::field` gives.
std::string json(const std::string& text);

struct Reply {
    Value value;
    std::string log;

    /// As JSON text. Empty if the reply does not have it.
    std::string field(std::string_view key) const;
    Strings source_dependencies() const;

    /// A line for each diagnostic, as in "a.txt:3: error: cause".
    std::string messages() const;
};

/// What all the jobs of one source came to.
struct Built {
    std::map<std::string, std::string> products; ///< Their bytes, by path.
    std::map<std::string, std::string> files;    ///< Where they are, by path.
    std::string messages;
    Strings source_dependencies;
    std::string product_dependencies;
    Strings inputs; ///< A JSON object for each product, to hand to another job.

    /// The bytes of a product that must be there.
    const std::string& operator[](const std::string& path) const;
};

/// A temporary folder with two source folders, "assets" and then "engine".
class Workbench {
public:
    explicit Workbench(const Strings& builder);

    std::string path(const std::string& name) const { return folder_.path() + "/" + name; }
    void write(const std::string& name, std::string_view bytes) const;

    Reply ask(const std::string& request);
    Reply describe();
    Reply create_jobs(const std::string& source, const std::string& settings = "{}");

    /// Runs create_jobs and then every job, each with all of `inputs`.
    Built build(const std::string& source, const std::string& settings = "{}", const Strings& inputs = {});

private:
    Json make_request(const std::string& name, const std::string& source, const std::string& settings) const;

    TemporaryFolder folder_;
    LineProcess builder_;
    int builds_ = 0;
};

} // namespace assetninja::test
