// One settings file, read and checked.
#pragma once

#include "generator/project/scan.hpp"

#include <assetninja/document.hpp>

namespace assetninja {

constexpr size_t max_warnings_per_file = 20; // each parses the file again for its line

struct Rule {
    std::optional<Value> value; ///< It is absent if it stands for a file that cannot be read.
    std::optional<std::vector<std::string>> builders;
    std::optional<std::string> id;
    std::vector<Diagnostic> errors;

    /// Returns the rule's objects of settings by builder, weakest first.
    std::vector<Value> layers(const Platform& platform) const {
        std::vector<Value> found;
        const auto platforms = value ? value->find("platforms") : std::nullopt;
        for (const auto& layer : {value ? value->find("settings") : std::nullopt,
                                  platforms ? platforms->find(platform.name) : std::nullopt}) {
            if (layer) {
                found.push_back(*layer);
            }
        }
        return found;
    }
};

struct RuleFile {
    std::string file;
    std::string subject; ///< The folder that the rules apply below, or the one source that they are for.
    bool is_for_one_source = false;
    size_t dir = 0;
    std::vector<Rule> rules;
    Patterns patterns;                   ///< The patterns of all rules, in order.
    std::vector<size_t> rule_of_pattern; ///< It has an index into `rules` for each pattern.
    std::vector<Diagnostic> diagnostics;

    /// Appends the rules that match `path`, which is relative to `subject`.
    void add_matching_rules(std::string_view path, std::vector<const Rule*>& matching) const {
        const std::vector<size_t> places = patterns.find_all(path);
        for (size_t i = 0; i < places.size(); ++i) {
            const size_t rule = rule_of_pattern[places[i]];
            const bool decides = i + 1 == places.size() || rule_of_pattern[places[i + 1]] != rule;
            if (decides && !patterns.is_negated(places[i])) {
                matching.push_back(&rules[rule]);
            }
        }
    }

    void warn(const Value& value, const std::string& message) {
        if (diagnostics.size() < max_warnings_per_file) {
            diagnostics.push_back(value.diagnostic(Severity::warning, message));
        }
    }

    /// Of two files, the one with the higher rank wins.
    auto rank() const { return std::tuple(is_for_one_source, -static_cast<int64_t>(dir), subject.size()); }
};

/// A file that cannot be read gives one rule, which matches every source and has the error.
RuleFile read_rule_file(const Target& target, const FoundFile& found);

/// Returns an error message if the project has no builder of that name.
std::optional<std::string> check_builder_name(const Target& target, const std::string& name);

} // namespace assetninja
