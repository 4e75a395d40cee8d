#include "generator/project/settings.hpp"

#include "core/parallel.hpp"
#include "core/sorted.hpp"

#include <assetninja/document.hpp>
#include <assetninja/glob.hpp>
#include <assetninja/lfs.hpp>
#include <assetninja/limits.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <mutex>

namespace assetninja {
namespace {

constexpr size_t max_warnings_per_file = 20; // each parses the file again for its line

struct Rule {
    std::optional<Value> value; ///< Nothing if it stands for a file that cannot be read.
    std::optional<std::vector<std::string>> builders;
    std::optional<std::string> id;
    std::vector<Diagnostic> errors;

    /// Its settings by builder, weakest first.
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
    Patterns patterns;                   ///< Those of all rules, in order.
    std::vector<size_t> rule_of_pattern; ///< An index into `rules` for each.
    std::vector<Diagnostic> diagnostics;

    /// `path` starts at `subject`.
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

std::optional<std::string> check_builder_name(const Target& target, const std::string& name) {
    if (std::ranges::count(target.known_builders, name) > 0) {
        return std::nullopt;
    }
    return fmt::format("there is no builder '{}'{}", name, spelling_note(name, target.known_builders));
}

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

/// A rule may name platforms that only other targets have, so just a near miss is worth a word.
void warn_if_misspelt(const Target& target, const std::string& platform, const Value& value, RuleFile& file) {
    std::vector<std::string> names;
    std::ranges::transform(target.platforms, std::back_inserter(names), &Platform::name);
    if (std::ranges::count(names, platform) == 0 && nearest_spelling(platform, names)) {
        const auto fault = fmt::format("'{}' has no platform '{}'", target.name, platform);
        file.warn(value, fault + spelling_note(platform, names));
    }
}

/// Such a pattern is valid, but does not mean what its writer meant.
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

RuleFile read_rule_file(const Target& target, const FoundFile& found) {
    const std::string& path = found.path.text();
    const std::string absolute = join(target.source_dirs[found.dir], path);
    RuleFile file{
        .file = absolute, .is_for_one_source = fold_case(name_of(path)) != folder_settings_name, .dir = found.dir};
    file.subject = file.is_for_one_source ? path.substr(0, path.size() - file_settings_suffix.size()) : parent_of(path);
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

/// Objects are merged key by key. Anything else in `upper` replaces what `lower` has, unless lists are to be united.
void merge(Json& lower, const Json& upper, bool unite_lists) {
    if (lower.is_object() && upper.is_object()) {
        for (const auto& member : upper.items()) {
            merge(lower[member.key()], member.value(), unite_lists);
        }
    } else if (unite_lists && lower.is_array() && upper.is_array()) {
        for (const Json& item : upper) {
            if (std::find(lower.begin(), lower.end(), item) == lower.end()) {
                lower.push_back(item);
            }
        }
        std::sort(lower.begin(), lower.end());
    } else {
        lower = upper;
    }
}

Json read_cmake_value(const std::string& text) {
    if (text == "ON" || text == "TRUE" || text == "OFF" || text == "FALSE") {
        return text == "ON" || text == "TRUE";
    }
    Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    return value.is_discarded() ? Json(text) : value;
}

/// SETTINGS, such as shader.defines.FOG=1.
Json read_cmake_settings(const Target& target) {
    Json all = Json::object();
    for (const std::string& assignment : target.settings) {
        const size_t equals = assignment.find('=');
        std::string_view keys = std::string_view(assignment).substr(0, equals);
        const auto fault = equals == std::string::npos || keys.find('.') == std::string::npos
                               ? "it must have the form <builder>.<key>=<value>"
                               : check_builder_name(target, std::string(keys.substr(0, keys.find('.'))));
        if (fault) {
            throw Error(fmt::format("SETTINGS has '{}': {}", assignment, *fault));
        }
        if (const size_t depth = std::ranges::count(keys, '.') + 1;
            depth > max_nesting || nests_deeper_than(assignment.substr(equals), max_nesting - depth)) {
            throw Error(fmt::format("SETTINGS has values that are nested more than {} deep", max_nesting));
        }
        Json value = read_cmake_value(assignment.substr(equals + 1));
        for (size_t dot = 0; dot != std::string::npos; keys = keys.substr(0, dot)) {
            dot = keys.rfind('.');
            value = Json::object({{keys.substr(dot + 1), std::move(value)}});
        }
        merge(all, value, false);
    }
    return all;
}

SourceSettings combine(Json json, const std::vector<const Rule*>& rules, const Platform& platform) {
    SourceSettings settings;
    for (const Rule* rule : rules) {
        for (const Value& layer : rule->layers(platform)) {
            merge(json, layer.json(), false);
        }
        settings.builders = rule->builders ? rule->builders : settings.builders;
        settings.id = rule->id ? rule->id : settings.id;
        settings.errors.insert(settings.errors.end(), rule->errors.begin(), rule->errors.end());
    }
    for (const auto& builder : json.items()) {
        settings.by_builder[builder.key()] = to_text(builder.value());
    }
    return settings;
}

SettingOrigin origin_of(std::string builder, std::string key, const Json& json, const std::vector<Value>& givers) {
    const Diagnostic place =
        givers.empty() ? Diagnostic{.source = "SETTINGS"} : givers.back().diagnostic(Severity::warning, "");
    return {std::move(builder), std::move(key), to_text(json), place.source, place.line};
}

std::vector<Value> members_named(const std::vector<Value>& objects, std::string_view key) {
    std::vector<Value> members;
    for (const Value& object : objects) {
        if (const auto member = object.is_object() ? object.find(key) : std::nullopt) {
            members.push_back(*member);
        }
    }
    return members;
}

/// `merged` is what has come of `layers`, weakest first, on top of SETTINGS.
void add_origins(const std::string& builder, const std::string& prefix, const Json& merged,
                 const std::vector<Value>& layers, std::vector<SettingOrigin>& origins) {
    for (const auto& member : merged.items()) {
        const std::vector<Value> givers = members_named(layers, member.key());
        if (member.value().is_object() && !member.value().empty()) {
            add_origins(builder, prefix + member.key() + '.', member.value(), givers, origins);
        } else {
            origins.push_back(origin_of(builder, prefix + member.key(), member.value(), givers));
        }
    }
}

/// Whether `message` quotes the dotted `key`, an item of it, or its last name.
bool mentions(const std::string& message, const std::string& key) {
    const auto has = [&](const std::string& text) { return message.find('\'' + text) != std::string::npos; };
    return has(key + '\'') || has(key + '.') || has(key.substr(key.rfind('.') + 1) + '\'');
}

} // namespace

std::string_view SourceSettings::json_for(const std::string& builder) const {
    const auto found = by_builder.find(builder);
    return found == by_builder.end() ? std::string_view("{}") : found->second;
}

struct Settings::State { // NOLINT(bugprone-exception-escape): about Json's constructor, which does not throw
    Json from_cmake;
    SourceSettings without_rules;
    std::vector<RuleFile> files; ///< Sorted by subject.
    std::vector<Diagnostic> diagnostics;
    std::mutex mutex;
    std::map<std::pair<const Platform*, std::vector<const Rule*>>, SourceSettings> combinations;
    std::map<const SourceSettings*, std::vector<SettingOrigin>> origins; ///< One bad rule can fail every source.

    std::vector<const Rule*> rules_for(std::string_view path) const {
        std::vector<const RuleFile*> applying;
        for (std::string_view subject = path;; subject = parent_of(subject)) {
            for (const RuleFile& file : equal_span(files, subject, &RuleFile::subject)) {
                if (file.is_for_one_source == (subject.size() == path.size())) {
                    applying.push_back(&file);
                }
            }
            if (subject.empty()) {
                break;
            }
        }
        std::ranges::sort(applying, {}, &RuleFile::rank);
        std::vector<const Rule*> rules;
        for (const RuleFile* file : applying) {
            const bool is_at_root = file->subject.empty() || file->is_for_one_source;
            file->add_matching_rules(path.substr(is_at_root ? 0 : file->subject.size() + 1), rules);
        }
        return rules;
    }
};

Settings::Settings(const Target& target, const Scan& scan, unsigned threads) : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.from_cmake = read_cmake_settings(target);
    state.without_rules = combine(state.from_cmake, {}, target.platforms.front());
    state.files.resize(scan.settings_files.size());
    parallel_for(state.files.size(), threads,
                 [&](size_t i) { state.files[i] = read_rule_file(target, scan.settings_files[i]); });
    std::ranges::stable_sort(state.files, {}, &RuleFile::subject);
    for (const RuleFile& file : state.files) {
        state.diagnostics.insert(state.diagnostics.end(), file.diagnostics.begin(), file.diagnostics.end());
    }
}

Settings::~Settings() = default;

const SourceSettings& Settings::find(const SourcePath& path, const Platform& platform) const {
    const std::vector<const Rule*> rules = state_->rules_for(path.text());
    if (rules.empty()) {
        return state_->without_rules;
    }
    const std::scoped_lock lock(state_->mutex);
    const auto [combination, is_new] = state_->combinations.try_emplace({&platform, rules});
    if (is_new) {
        combination->second = combine(state_->from_cmake, rules, platform);
    }
    return combination->second;
}

std::vector<SettingOrigin> Settings::explain(const SourcePath& path, const Platform& platform) const {
    std::vector<Value> rules;
    std::vector<Value> layers;
    for (const Rule* rule : state_->rules_for(path.text())) {
        if (rule->value) {
            rules.push_back(*rule->value);
        }
        std::ranges::copy(rule->layers(platform), std::back_inserter(layers));
    }
    std::vector<SettingOrigin> origins;
    for (const char* key : {"builder", "id"}) {
        if (const std::vector<Value> givers = members_named(rules, key); !givers.empty()) {
            origins.push_back(origin_of("", key, givers.back().json(), givers));
        }
    }
    for (const auto& [builder, json] : find(path, platform).by_builder) {
        add_origins(builder, "", Json::parse(json), members_named(layers, builder), origins);
    }
    return origins;
}

void Settings::add_origins_to(Diagnostic& diagnostic, const std::string& builder, const SourcePath& path,
                              const Platform& platform) const {
    if (!diagnostic.message.starts_with("settings: ")) {
        return;
    }
    const SourceSettings* settings = &find(path, platform);
    std::unique_lock lock(state_->mutex);
    if (!state_->origins.contains(settings)) {
        lock.unlock();
        std::vector<SettingOrigin> explained = explain(path, platform);
        lock.lock();
        state_->origins.emplace(settings, std::move(explained));
    }
    const std::string cause = diagnostic.message.substr(0, diagnostic.message.find('\n'));
    std::string of_named;
    std::string of_all;
    for (const SettingOrigin& origin : state_->origins.at(settings)) {
        if (origin.builder == builder) {
            const std::string place = origin.line == 0 ? origin.file : fmt::format("{}:{}", origin.file, origin.line);
            const std::string line = note(fmt::format("'{}' is set in {}", origin.key, place));
            of_all += line;
            of_named += mentions(cause, origin.key) ? line : "";
        }
    }
    diagnostic.message += of_named.empty() ? of_all : of_named;
}

const std::vector<Diagnostic>& Settings::diagnostics() const {
    return state_->diagnostics;
}

std::vector<std::pair<std::string, std::string>> Settings::files_for_one_source() const {
    std::vector<std::pair<std::string, std::string>> files;
    for (const RuleFile& file : state_->files) {
        if (file.is_for_one_source) {
            files.emplace_back(file.subject, file.file);
        }
    }
    return files;
}

std::string apply_hints(std::span<const Hint* const> hints, const std::string& builder,
                        std::string_view user_settings) {
    Json settings = Json::object();
    for (const Hint* hint : hints) {
        if (!hint->settings.empty()) {
            merge(settings, Json::parse(hint->settings).value(builder, Json::object()), true);
        }
    }
    merge(settings, Json::parse(user_settings), false);
    return to_text(settings);
}

} // namespace assetninja
