// What a builder declares, as values. docs/protocol.md says what each field means.
#pragma once

#include "core/name.hpp"
#include "core/thin_vector.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace assetninja {

enum class SubId : uint32_t {};

inline uint32_t format_as(SubId sub_id) {
    return static_cast<uint32_t>(sub_id);
}

struct Description {
    std::string version;
    std::vector<std::string> patterns;
    std::vector<std::string> files;
    std::vector<std::string> libraries;
    bool platform_independent = false;
    bool once = false;
    bool uncached = false;

    static auto fields(auto& self) {
        return std::tie(self.version, self.patterns, self.files, self.libraries, self.platform_independent, self.once,
                        self.uncached);
    }
};

struct DeclaredProduct {
    SubId sub_id{};
    bool intermediate = false;
    Name path;
    Name type;
    Name label;

    bool operator==(const DeclaredProduct&) const = default;
    static auto fields(auto& self) {
        return std::tie(self.sub_id, self.path, self.type, self.label, self.intermediate);
    }
};

struct JobDependency {
    enum class Type : uint8_t { order, fingerprint, order_only };

    std::string source; ///< A source path or a glob.
    Type type = Type::order;
    std::optional<std::string> job_name;
    std::vector<SubId> sub_ids; ///< The list is sorted. An empty list stands for all products.
    std::optional<std::string> product_type;
    std::optional<std::string> label;
    bool optional = false;
    bool closure = false;

    static auto fields(auto& self) {
        return std::tie(self.source, self.type, self.job_name, self.sub_ids, self.product_type, self.label,
                        self.optional, self.closure);
    }
};

struct DeclaredJob {
    Name name;                             ///< The protocol calls this "key". In this code a key is always a hash.
    std::vector<DeclaredProduct> products; ///< The list is sorted by SubId.
    ThinVector<JobDependency> dependencies;
    /// The whole declaration, with a gap for its source's path so that most sources can share one copy.
    Name declaration_template;
    Name movable_parameters; ///< The parameters of a movable job, as JSON. It is empty for any other job.
    Name own_settings;       ///< If this JSON is not empty, the job is a variant, and sees it in place of its source's.

    bool is_variant() const { return !own_settings.empty(); }

    /// Returns the declaration as JSON, for the request to process the job.
    std::string json(std::string_view source) const;

    static auto fields(auto& self) {
        return std::tie(self.name, self.products, self.dependencies, self.declaration_template, self.movable_parameters,
                        self.own_settings);
    }
};

struct Hint {
    std::string source;
    std::string settings; ///< JSON, or empty.
    bool consumed = false;

    static auto fields(auto& self) { return std::tie(self.source, self.settings, self.consumed); }
};

struct ProductDependency {
    std::optional<SubId> from; ///< If it is absent, all of the job's products have the dependency.
    std::string source;        ///< A source path or a glob.
    std::optional<SubId> sub_id;

    static auto fields(auto& self) { return std::tie(self.from, self.source, self.sub_id); }
};

} // namespace assetninja
