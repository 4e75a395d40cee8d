#include "builders/shader/options.hpp"

#include "builders/common/reading.hpp"
#include "builders/shader/pragma.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

namespace assetninja::shader {
namespace {

bool is_name_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// The file name's last two extensions in lower case, the last first: "hlsl" and "vert" for "sky.vert.hlsl".
std::array<std::string, 2> extensions_of(const std::string& source) {
    std::array<std::string, 2> extensions;
    std::filesystem::path name = sdk::to_path(source).filename();
    for (std::string& extension : extensions) {
        extension = sdk::to_utf8(name.extension()).erase(0, 1);
        std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
        name = name.stem();
    }
    return extensions;
}

const Stage* find_stage(std::string_view name) {
    for (const Stage& stage : stages) {
        if (stage.name == name || stage.extension == name) {
            return &stage;
        }
    }
    return nullptr;
}

std::string unknown_stage(const std::string& name) {
    std::vector<std::string> names(stages.size());
    std::ranges::transform(stages, names.begin(), &Stage::name);
    return "unknown stage '" + name + "'" + spelling_note(name, names);
}

/// The stage in `#pragma shader_stage(<name>)`, which is how glslc takes it too.
const Stage* stage_in_text(sdk::Request& request) {
    const std::string text = stock::read_text(request, request.source);
    const std::array<std::string, 1> name{"shader_stage"};
    const auto pragma =
        find_pragma(text, [&](std::string_view word) { return nearest_spelling(word, name).has_value(); });
    if (pragma && pragma->name != name[0]) {
        throw Error("unknown pragma '" + pragma->name + "'" + spelling_note(pragma->name, name), request.source,
                    pragma->line);
    }
    if (pragma && find_stage(pragma->argument) == nullptr) {
        throw Error(unknown_stage(pragma->argument), request.source, pragma->line);
    }
    return pragma ? find_stage(pragma->argument) : nullptr;
}

void apply_defines(const Value& defines, Options& options) {
    for (const auto& [name, value] : defines.members()) {
        if (name.empty() || !std::ranges::all_of(name, is_name_character) || (name[0] >= '0' && name[0] <= '9')) {
            value.fail("'" + name + "' cannot be the name of a define");
        }
        if (value.is_null() || (value.is_boolean() && !value.boolean())) {
            options.defines.erase(name);
        } else if (value.is_boolean() || value.is_number()) {
            options.defines[name] = value.is_boolean() ? "1" : to_text(value.json());
        } else if (value.string().find_first_of(std::string_view("\0\r\n", 3)) == std::string::npos &&
                   !value.string().ends_with('\\')) {
            options.defines[name] = value.string();
        } else {
            value.fail("the define '" + name + "' must be one line");
        }
    }
}

/// From CMake, `shader.target=1.2` comes as a number.
int read_target(const Value& target) {
    const std::string json = to_text(target.is_number() ? Json(target.number()) : target.json()); // 1 is 1.0
    for (int minor = 0; minor <= 3; ++minor) {
        const std::string version = "1." + std::to_string(minor);
        if (json == version || json == '"' + version + '"' || json == "\"vulkan" + version + '"') {
            return minor;
        }
    }
    target.fail("'target' must be \"vulkan1.0\", \"vulkan1.1\", \"vulkan1.2\" or \"vulkan1.3\", not " + json);
}

void apply(const Value& settings, bool is_variant, Options& options) {
    std::vector<std::string> keys{"debug", "defines", "entry_point", "language", "optimize", "stage", "target"};
    if (!is_variant) {
        keys.emplace_back("variants");
    }
    settings.allow_keys(keys);
    for (const auto& [key, value] : settings.members()) {
        if (key == "debug") {
            options.debug = value.boolean();
        } else if (key == "defines") {
            apply_defines(value, options);
        } else if (key == "entry_point") {
            options.entry_point = value.string();
        } else if (key == "language") {
            options.hlsl = value.one_of({"glsl", "hlsl"}) == "hlsl";
        } else if (key == "optimize") {
            const std::string& goal = value.one_of({"none", "size", "performance"});
            options.optimization = goal == "none"   ? Optimization::none
                                   : goal == "size" ? Optimization::size
                                                    : Optimization::performance;
        } else if (key == "stage") {
            options.stage = find_stage(value.string());
            if (options.stage == nullptr) {
                value.fail(unknown_stage(value.string()));
            }
        } else if (key == "target") {
            options.chosen_target = read_target(value);
        }
    }
}

} // namespace

std::map<std::string, Options> read_variants(sdk::Request& request) {
    const auto [last, before_last] = extensions_of(request.source);
    const bool names_language = last == "glsl" || last == "hlsl";
    const bool is_include = last == "glsli" || last == "hlsli" || last == "glslh" || last == "hlslh" || last == "fxh";

    Options plain{.stage = find_stage(names_language ? before_last : last),
                  .hlsl = (names_language ? last : before_last) == "hlsl"};
    apply(request.settings, false, plain);
    if (is_include) {
        return {};
    }
    if (plain.stage == nullptr) {
        plain.stage = stage_in_text(request);
    }

    std::map<std::string, Options> variants{{"", plain}};
    if (const auto named = request.settings.find("variants")) {
        for (const auto& [name, settings] : named->members()) {
            if (name.empty() || !std::ranges::all_of(name, [](char c) { return is_name_character(c) || c == '-'; })) {
                settings.fail("'" + name + "' cannot be the name of a variant" +
                              note("it goes into file names: use letters, digits, '_' and '-'"));
            }
            if (name == plain_key) {
                settings.fail("'" + name + "' stands for the plain shader: give this variant another name");
            }
            apply(settings, true, variants[name] = plain);
        }
    }
    std::erase_if(variants, [](const auto& variant) { return variant.second.stage == nullptr; });
    if (variants.empty() && !names_language) {
        throw Error("this shader has no stage" + note("give it the setting 'stage', or a rule with another builder"));
    }
    return variants;
}

} // namespace assetninja::shader
