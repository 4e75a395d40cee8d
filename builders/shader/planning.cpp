#include "builders/shader/planning.hpp"

#include "builders/shader/expansion.hpp"
#include "builders/shader/opengl.hpp"
#include "builders/shader/shader_file.hpp"
#include "builders/shader/variants.hpp"

#include <assetninja/formats/shader.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assetninja::shader {
namespace {

/// A file cannot tell whether anything includes it, so its includers tell it. They do not look for the files, which
/// would make each of their variants depend on all of them.
void give_hints(const ShaderFile& file, sdk::CreateJobs& request) {
    static const Value included = Value::parse(R"({"shader": {"included": true}})", "hint");
    for (const std::string& path : file.possible_includes()) {
        if (!path.starts_with("..") && !is_include_name(path)) {
            request.hints.push_back({path, included});
        }
    }
}

bool has_stage(const Variants::value_type& variant) {
    return variant.second.options.stage != nullptr;
}

void give_stage(const Stage* stage, Variants& variants) {
    for (auto& [name, variant] : variants) {
        variant.options.stage = variant.options.stage != nullptr ? variant.options.stage : stage;
    }
}

/// Removes the variants whose function neither the file nor its includes mention.
void drop_those_without_entry(const ShaderFile& file, sdk::CreateJobs& request, Variants& variants) {
    const auto lacks_entry_in = [](Tokens tokens) {
        return [tokens](const Variants::value_type& variant) {
            const Options& options = variant.second.options;
            return !has_any(tokens,
                            {options.language == Language::glsl ? "main" : std::string_view(options.entry_point)});
        };
    };
    if (std::ranges::any_of(variants, lacks_entry_in(file.tokens()))) {
        const Expansion whole = expand(request, request.source, {});
        const std::vector<Token> tokens = read_tokens(whole.text);
        std::erase_if(variants, lacks_entry_in(tokens));
    }
}

/// Keeps a file without a stage, which nothing includes, from being lost if it is a whole shader.
void rescue(const ShaderFile& file, sdk::CreateJobs& request, Variants& variants) {
    const Options& options = variants.begin()->second.options;
    if (options.language == Language::glsl && file.has_entry_point(options.language)) {
        if (const Stage* stage = file.guess_stage()) {
            give_stage(stage, variants);
            return;
        }
        if (may_be_for_opengl(options, file.tokens())) {
            request.warn("this file seems to have the code of several stages, so it is shipped without a check" +
                         note("to have it checked, give it a variant with a 'stage' for each"));
            std::ranges::for_each(variants, [](auto& variant) { variant.second.options.api = Api::opengl; });
            return;
        }
    }
    if (file.has_entry_point(options.language)) {
        request.warn("this looks like a whole shader, but it is not built: it has no stage, and nothing includes it" +
                     note("give it the settings 'stage' and 'entry_point', or a variant with those for each stage"));
    }
    variants.clear();
}

/// Leaves the variants that are to be built, each with its stage if that can be known.
void settle_stages(const ShaderFile& file, bool is_included, sdk::CreateJobs& request, Variants& variants) {
    if (!std::ranges::all_of(variants, has_stage)) {
        give_stage(file.stage_in_pragma(), variants);
    }
    if (std::ranges::any_of(variants, has_stage) || is_included) {
        std::erase_if(variants, std::not_fn(has_stage));
        if (is_included) {
            drop_those_without_entry(file, request, variants);
        }
    } else if (!variants.empty()) {
        if (!file.is_named_for_language() && !file.extension_suggests_stage()) {
            throw Error("this shader has no stage" +
                        note("give it the setting 'stage', or a rule with another builder"));
        }
        rescue(file, request, variants);
    }
}

std::string with_extension(const std::string& path, const std::string& extension) {
    return sdk::to_utf8(sdk::to_path(path).replace_extension(sdk::to_path(extension)));
}

sdk::Job declare_job(const std::string& source, const std::string& name, const Variant& variant, Apis apis) {
    sdk::Job job{.key = name.empty() ? plain_key : name, .own_settings = settings_of(variant.options)};
    const auto declare = [&](const formats::ShaderProduct& kind, const std::string& path) {
        const std::string label = kind.label(name);
        job.products.push_back(
            {path, std::string(kind.type), label, name.empty() ? kind.sub_id : sdk::sub_id_for(label)});
    };
    const std::string output = fill_output(source, name, variant);
    const std::string suffix = name.empty() ? "" : "." + name;
    if (apis.vulkan) {
        declare(formats::shader_code, output.empty() ? source + suffix + ".spv" : output);
        if (variant.options.reflection) {
            declare(formats::shader_reflection,
                    output.empty() ? source + suffix + ".json" : with_extension(output, ".json"));
        }
    }
    // One that suits both APIs ships as text only where that has no name or variant to get in the way of.
    if (apis.opengl && (!apis.vulkan || (name.empty() && output.empty()))) {
        const std::string extension = sdk::to_utf8(sdk::to_path(source).extension());
        declare(formats::shader_text, output.empty() ? with_extension(source, suffix + extension) : output);
    }
    return job;
}

/// The build would say so for each pair.
void check_outputs(const std::vector<sdk::Job>& jobs) {
    std::map<std::string_view, std::string_view> makers;
    for (const sdk::Job& job : jobs) {
        if (const auto [first, is_new] = makers.emplace(job.products.at(0).path, job.key); !is_new) {
            throw Error("settings: 'output' gives both '" + std::string(first->second) + "' and '" + job.key +
                        "' the path '" + job.products[0].path + "'" +
                        note("put <VARIANT> into it, or <AXIS:name> for each axis"));
        }
    }
}

} // namespace

void create_jobs(sdk::CreateJobs& request) {
    const ShaderFile file(request);
    Variants variants = read_variants(request.settings, file.defaults());
    const auto included = request.settings.find("included");
    const bool is_included = included && included->boolean();
    give_hints(file, request);
    if (is_include_name(request.source)) {
        return;
    }
    settle_stages(file, is_included, request, variants);

    std::optional<Apis> detected; // To ask the compiler about each variant would take as long as to build them.
    for (const auto& [name, variant] : variants) {
        const Options& options = variant.options;
        Apis apis{.vulkan = options.api != Api::opengl, .opengl = options.api == Api::opengl};
        if (options.language != Language::glsl) {
            apis = {.vulkan = true};
        } else if (!options.api && may_be_for_opengl(options, file.tokens()) && !file.find_mix_up()) {
            apis = detected ? *detected : detected.emplace(detect_apis(request, options));
        }
        request.jobs.push_back(declare_job(request.source, name, variant, apis));
    }
    check_outputs(request.jobs);
}

} // namespace assetninja::shader
