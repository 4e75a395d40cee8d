// What a builder declares. Each type mirrors the object of the same name in the builder protocol.
#pragma once

#include <assetninja/document.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assetninja::sdk {

using assetninja::Diagnostic;
using assetninja::Error;
using assetninja::Json;
using assetninja::Severity;
using assetninja::Value;

/// Tells the products of one source apart.
using SubId = uint32_t;

/// Returns the 32-bit FNV-1a hash of the label's UTF-8 bytes with the top bit set, which leaves the numbers below 2^31
/// to be chosen by hand. Games store these numbers: the function never changes, and is the same in every SDK.
constexpr SubId sub_id_for(std::string_view label) {
    uint32_t hash = 0x811C9DC5U;
    for (const char c : label) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193U;
    }
    return hash | 0x80000000U;
}

struct Product {
    std::string path; ///< It starts at the output folder, and has '/' between the names.
    std::string type; ///< Tells a game which loader reads it.
    std::string label;
    SubId sub_id = label.empty() ? 0 : sub_id_for(label);
    bool intermediate = false; ///< It is not shipped, but becomes a source at `path`.
};

enum class DependencyType {
    order,       ///< Waits for the chosen products, gets them as inputs, and reruns when their bytes change.
    fingerprint, ///< Does not wait. Reruns when the other job's source, settings or builder change.
    order_only,  ///< Only waits.
    order_once,  ///< The same as order_only.
};

/// Chooses among the products of other sources. A field that is left empty does not narrow the choice.
struct JobDependency {
    std::string source; ///< A source path or a glob.
    std::vector<SubId> sub_ids;
    std::string job_key;
    std::string product_type;
    std::string label; ///< It may be a glob.
    DependencyType type = DependencyType::order;
    bool optional = false; ///< A source or SubId that is not there is no error.
    bool closure = false;  ///< Also takes all that the chosen products reach through product dependencies.
};

struct Job {
    std::string key = "main"; ///< Tells the jobs of one source apart.
    std::vector<Product> products;
    std::vector<JobDependency> dependencies;
    std::optional<Value> parameters; ///< An object that process_job gets back. Make it with Value::wrap.

    /// An object that process_job gets in place of the source's settings, which then do not rerun this job.
    std::optional<Value> own_settings;

    /// Whether the source's path reaches the products only through `parameters`. A source that is moved or renamed is
    /// then restored from the cache.
    bool movable = false;
};

/// A rule for another source. It ranks below the user's settings.
struct Hint {
    std::string source;
    std::optional<Value> settings; ///< An object by builder name, as in a settings file.
    bool consumed = false;         ///< The other source is only a part of this one, and is not built.
};

/// A reference that a game follows at run time.
struct ProductDependency {
    std::string source;          ///< A source path or a glob.
    std::optional<SubId> sub_id; ///< Without it, the reference is to all of that source's shipped products.
    std::optional<SubId> from;   ///< Without it, all of this job's products have the reference.
};

/// Throws if two products have the same SubId. Two different labels can hash to the same one.
void check_sub_ids(const std::vector<Job>& jobs);

} // namespace assetninja::sdk
