#include "generator/project/settings.hpp"

#include "core/parallel.hpp"
#include "core/sorted.hpp"
#include "generator/project/rule_file.hpp"

#include <assetninja/limits.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <mutex>

namespace assetninja {
namespace {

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

/// Parses SETTINGS, whose entries look like shader.defines.FOG=1.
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
                 const std::vector<Value>& layers, const KeyFilter& is_wanted, std::vector<SettingOrigin>& origins) {
    for (const auto& member : merged.items()) {
        const std::vector<Value> givers = members_named(layers, member.key());
        if (member.value().is_object() && !member.value().empty()) {
            add_origins(builder, prefix + member.key() + '.', member.value(), givers, is_wanted, origins);
        } else if (!is_wanted || is_wanted(prefix + member.key())) {
            origins.push_back(origin_of(builder, prefix + member.key(), member.value(), givers));
        }
    }
}

/// The most places that one complaint about settings lists.
constexpr size_t max_places = 12;

/// Returns whether `message` quotes the dotted `key`, an item of it, or one of its names.
bool mentions(const std::string& message, const std::string& key) {
    const auto has = [&](const std::string& text) { return message.find('\'' + text) != std::string::npos; };
    bool has_name = false;
    for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = key.find('.', start);
        has_name |= has(key.substr(start, end - start) + '\'');
    }
    return has_name || has(key + '\'') || has(key + '.');
}

} // namespace

std::string_view SourceSettings::json_for(const std::string& builder) const {
    const auto found = by_builder.find(builder);
    return found == by_builder.end() ? std::string_view("{}") : found->second;
}

struct Settings::State { // NOLINT(bugprone-exception-escape): about Json's constructor, which does not throw
    Json from_cmake;
    SourceSettings without_rules;
    std::vector<RuleFile> files; ///< The list is sorted by subject.
    std::vector<Diagnostic> diagnostics;
    std::mutex mutex;
    std::map<std::pair<const Platform*, std::vector<const Rule*>>, SourceSettings> combinations;
    /// These are the notes for each complaint of each builder, since one bad rule can fail every source.
    std::map<std::tuple<const SourceSettings*, std::string, std::string>, std::string> notes;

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

std::vector<SettingOrigin> Settings::explain(const SourcePath& path, const Platform& platform,
                                             const KeyFilter& is_wanted) const {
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
        add_origins(builder, "", Json::parse(json), members_named(layers, builder), is_wanted, origins);
    }
    return origins;
}

void Settings::add_origins_to(Diagnostic& diagnostic, const std::string& builder, const SourcePath& path,
                              const Platform& platform) const {
    if (!diagnostic.message.starts_with("settings: ")) {
        return;
    }
    const std::string cause = diagnostic.message.substr(0, diagnostic.message.find('\n'));
    const std::tuple complaint(&find(path, platform), builder, cause);
    if (const std::scoped_lock lock(state_->mutex); state_->notes.contains(complaint)) {
        diagnostic.message += state_->notes.at(complaint);
        return;
    }
    // A source may have thousands of settings, and each place takes a reading of the file.
    const auto list_places = [&](bool only_named) {
        size_t left = max_places;
        const auto is_wanted = [&](const std::string& key) {
            const bool wanted = left > 0 && (!only_named || mentions(cause, key));
            left -= wanted ? 1 : 0;
            return wanted;
        };
        std::string notes;
        for (const SettingOrigin& origin : explain(path, platform, is_wanted)) {
            const std::string place = origin.line == 0 ? origin.file : fmt::format("{}:{}", origin.file, origin.line);
            notes += origin.builder == builder ? note(fmt::format("'{}' is set in {}", origin.key, place)) : "";
        }
        return notes;
    };
    const std::string of_named = list_places(true);
    const std::string notes = of_named.empty() ? list_places(false) : of_named;
    diagnostic.message += notes;
    const std::scoped_lock lock(state_->mutex);
    state_->notes.emplace(complaint, notes);
}

const std::vector<Diagnostic>& Settings::diagnostics() const {
    return state_->diagnostics;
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
