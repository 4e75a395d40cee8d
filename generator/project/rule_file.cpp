#include "generator/project/rule_file.hpp"

#include <assetninja/lfs.hpp>
#include <assetninja/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace assetninja {
namespace {

void check_builder_settings(const Target& target, const Value& settings) {
    for (const auto& [builder, own] : settings.members()) {
        if (const auto fault = check_builder_name(target, builder)) {
            const bool is_misspelt = nearest_spelling(builder, target.known_builders).has_value();
            own.fail(*fault +
                     (is_misspelt ? "" : note(R"(a setting goes under its builder, as in {"shader": {...}})")));
        }
        own.members();
    }
}

void read_builder_choice(const Target& target, const Value& choice, Rule& rule) {
    rule.builders = choice.strings();
    std::erase(*rule.builders, "none");
    for (const std::string& name : *rule.builders) {
        if (const auto fault = check_builder_name(target, name)) {
            choice.fail(*fault);
        }
        if (std::ranges::count(target.builders, name, &BuilderConfig::name) == 0) {
            const auto fault = fmt::format("builder '{}' is not among the BUILDERS of '{}'", name, target.name);
            rule.errors.push_back(choice.diagnostic(Severity::error, fault));
        }
    }
}

/// A rule may name platforms that only other targets have, so just a near miss gets a warning.
void warn_if_misspelt(const Target& target, const std::string& platform, const Value& value, RuleFile& file) {
    std::vector<std::string> names;
    std::ranges::transform(target.platforms, std::back_inserter(names), &Platform::name);
    if (std::ranges::count(names, platform) == 0 && nearest_spelling(platform, names)) {
        const auto fault = fmt::format("'{}' has no platform '{}'", target.name, platform);
        file.warn(value, fault + spelling_note(platform, names));
    }
}

/// Warns about a pattern with backslashes between folders, or with braces. It is valid, but does not mean what its
/// writer meant.
void warn_if_foreign(const Value& match, RuleFile& file) {
    for (const std::string& pattern : match.strings()) {
        const size_t backslash = pattern.find('\\');
        const bool has_folders =
            backslash != std::string::npos && pattern.find_first_of("[]!#?\\ ", backslash + 1) != backslash + 1;
        const bool has_choices = pattern.find('{') < pattern.find(',') && pattern.find(',') < pattern.rfind('}') &&
                                 pattern.rfind('}') != std::string::npos;
        if (has_folders || has_choices) {
            file.warn(match, fmt::format("'{}' is read as in a .gitignore file", pattern) +
                                 note(has_folders ? "folders are separated by '/'"
                                                  : "braces are plain; give a list of patterns"));
        }
    }
}

void read_rule(const Target& target, const Value& value, RuleFile& file) {
    value.allow_keys({file.is_for_one_source ? "id" : "match", "builder", "settings", "platforms"});
    Rule& rule = file.rules.emplace_back(Rule{value});
    if (const auto match = value.find("match")) {
        warn_if_foreign(*match, file);
    }
    if (const auto id = value.find("id")) {
        rule.id = id->string();
    }
    if (const auto builder = value.find("builder")) {
        read_builder_choice(target, *builder, rule);
    }
    if (const auto settings = value.find("settings")) {
        check_builder_settings(target, *settings);
    }
    if (const auto platforms = value.find("platforms")) {
        for (const auto& [platform, settings] : platforms->members()) {
            warn_if_misspelt(target, platform, settings, file);
            check_builder_settings(target, settings);
        }
    }
}

void gather_patterns(RuleFile& file) {
    std::vector<std::string> patterns;
    for (size_t i = 0; i < file.rules.size(); ++i) {
        const auto match = file.rules[i].value ? file.rules[i].value->find("match") : std::nullopt;
        std::ranges::move(match ? match->strings() : std::vector<std::string>{"*"}, std::back_inserter(patterns));
        file.rule_of_pattern.resize(patterns.size(), i);
    }
    file.patterns = Patterns(patterns);
}

} // namespace

std::optional<std::string> check_builder_name(const Target& target, const std::string& name) {
    if (std::ranges::count(target.known_builders, name) > 0) {
        return std::nullopt;
    }
    return fmt::format("there is no builder '{}'{}", name, spelling_note(name, target.known_builders));
}

RuleFile read_rule_file(const Target& target, const FoundFile& found) {
    const std::string& path = found.path.text();
    const std::string absolute = join(target.source_dirs[found.dir], path);
    const auto [subject, is_for_folder] = subject_of_settings(path);
    RuleFile file{absolute, std::string(subject), !is_for_folder, found.dir};
    try {
        check_file_size(found.stat.size, max_document_size, absolute);
        std::string text = read_file(absolute);
        refuse_lfs_pointer(text, absolute);
        const Value root = Value::parse(std::move(text), absolute);
        if (file.is_for_one_source) {
            read_rule(target, root, file);
        } else {
            root.allow_keys({"rules"});
            for (const Value& rule : root.find("rules") ? root.at("rules").items() : std::vector<Value>()) {
                read_rule(target, rule, file);
            }
        }
    } catch (const Error& error) {
        file.rules = {Rule{.errors = {error.diagnostic()}}};
        file.diagnostics.push_back(error.diagnostic());
    }
    gather_patterns(file);
    return file;
}

} // namespace assetninja
