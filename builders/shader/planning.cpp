#include "builders/shader/planning.hpp"

#include "builders/common/reading.hpp"
#include "builders/shader/expansion.hpp"
#include "builders/shader/opengl.hpp"
#include "builders/shader/shader_file.hpp"
#include "builders/shader/variants.hpp"

#include <assetninja/glob.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assetninja::shader {
namespace {

/// The build sets it if a product with the source's name would replace the source.
constexpr std::string_view in_place_key = "IN_PLACE";

Value users_settings(const sdk::CreateJobs& request) {
    if (!request.settings.find(in_place_key)) {
        return request.settings;
    }
    Json settings = request.settings.json();
    settings.erase(std::string(in_place_key));
    return Value::wrap(std::move(settings), "settings");
}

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

/// The tokens of a source with its includes in their places, and the files that those are.
class WholeText {
public:
    WholeText(const ShaderFile& file, sdk::CreateJobs& request) {
        try {
            expansion_ = expand(request, request.source, {});
            tokens_ = read_tokens(expansion_.text);
        } catch (const Error&) { // The job of a shader that uses the faulty file reports it.
            tokens_.assign(file.tokens().begin(), file.tokens().end());
        }
    }
    WholeText(const WholeText&) = delete;

    Tokens tokens() const { return tokens_; }
    const std::vector<Expansion::Use>& uses() const { return expansion_.uses; }

private:
    Expansion expansion_;
    std::vector<Token> tokens_;
};

/// Has the copy builder ship a file under its own name, unless another product has that name.
void ask_for_copy(const std::string& source, const std::string& label, sdk::CreateJobs& request) {
    request.hints.push_back({Glob::has_wildcards(source) ? Glob::escape(source) : source,
                             Value::wrap({{"copy", {{"label", label}}}}, "hint")});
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

/// Returns the stage of a whole GLSL shader that has none, or null if the game must pick one from its text.
const Stage* settle_guess(Tokens tokens, Options options, sdk::CreateJobs& request) {
    options.stage = guess_stage(request.source, tokens);
    const bool has_several = options.stage != nullptr && count_of(tokens, {"void", "main", "("}) > 1 &&
                             may_be_for_opengl(options, tokens) && hides_its_main(request, options);
    return has_several ? nullptr : options.stage;
}

/// Keeps a file without a stage, which nothing includes, from being lost if it is a whole shader.
void rescue(const ShaderFile& file, sdk::CreateJobs& request, Variants& variants) {
    const Options& options = variants.begin()->second.options;
    const bool is_glsl = options.language == Language::glsl;
    // The file's own text tells its stage best, since an include may serve several.
    std::optional<WholeText> whole;
    const Tokens tokens =
        has_entry_point(file.tokens(), options.language) ? file.tokens() : whole.emplace(file, request).tokens();
    const bool is_whole = has_entry_point(tokens, options.language);
    if (const Stage* stage = is_glsl && is_whole ? settle_guess(tokens, options, request) : nullptr) {
        give_stage(stage, variants);
        return;
    }
    const bool is_wrapped = is_glsl && (has_wrapped_entry_point(tokens) || has_opengl_version(tokens));
    if (is_glsl && (is_whole || is_wrapped) && may_be_for_opengl(options, tokens)) {
        request.warn(is_whole ? "this file seems to have the code of several stages, so it is shipped without a check" +
                                    note("to have it checked, give it a variant with a 'stage' for each")
                              : "this shader has no 'main', and nothing includes it, so it is shipped without a check" +
                                    note(R"(if the game completes it, give it a rule with "builder": "copy")"));
        std::ranges::for_each(variants, [](auto& variant) { variant.second.options.api = Api::opengl; });
        return;
    }
    if (is_whole || (is_glsl && has_wrapped_entry_point(tokens))) {
        request.warn("this looks like a whole shader, but it is not built: it has no stage, and nothing includes it" +
                     note("give it the settings 'stage' and 'entry_point', or a variant with those for each stage"));
    }
    variants.clear();
}

/// Leaves the variants that are to be built, each with its stage if that can be known. Returns whether it is a guess.
bool settle_stages(const ShaderFile& file, bool is_included, sdk::CreateJobs& request, Variants& variants) {
    if (!std::ranges::all_of(variants, has_stage)) {
        give_stage(file.stage_in_pragma(), variants);
    }
    if (std::ranges::any_of(variants, has_stage) || is_included || variants.empty()) {
        std::erase_if(variants, std::not_fn(has_stage));
        if (is_included) {
            drop_those_without_entry(file, request, variants);
        }
        return false;
    }
    if (!file.is_named_for_language() && !file.extension_suggests_stage()) {
        throw Error("this shader has no stage" + note("give it the setting 'stage', or a rule with another builder"));
    }
    rescue(file, request, variants);
    return true;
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
    if (apis.opengl && (!apis.vulkan || output.empty())) { // The code and the text cannot share `output`.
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

void declare_jobs(const ShaderFile& file, bool is_included, sdk::CreateJobs& request, Variants& variants) {
    const bool is_guessed = settle_stages(file, is_included, request, variants);

    // To ask the compiler about each variant takes as long as to build them, so the first speaks for all. That will not
    // do if it suits both APIs, since another may suit only one.
    std::optional<Apis> detected;
    bool asks_for_each = false;
    const bool is_in_place = request.settings.find(in_place_key).has_value();
    for (const auto& [name, variant] : variants) {
        const Options& options = variant.options;
        Apis apis{.vulkan = options.api != Api::opengl, .opengl = options.api == Api::opengl};
        if (options.language != Language::glsl) {
            apis = {.vulkan = true};
        } else if (!options.api && may_be_for_opengl(options, file.tokens()) && !file.find_mix_up()) {
            apis = detected && !asks_for_each ? *detected : detected.emplace(detect_apis(request, options));
            asks_for_each = asks_for_each || (apis.vulkan && apis.opengl);
        }
        apis.opengl &= !(is_in_place && apis.vulkan && name.empty()); // its text would replace the source
        request.jobs.push_back(declare_job(request.source, name, variant, apis));
        if (is_guessed) {
            request.jobs.back().parameters = Value::wrap({{guessed_stage_key, true}}, "parameters");
        }
    }
}

/// Plans a file such as "a.fs" that no setting gives a stage. It ships under its own name whatever it holds: checked
/// and expanded if it is a shader for OpenGL, and otherwise as a copy, with copies of all that it includes.
void declare_for_shared_extension(const ShaderFile& file, bool is_included, sdk::CreateJobs& request,
                                  Variants& variants) {
    const WholeText whole(file, request);
    const bool has_pragma = file.stage_in_pragma() != nullptr;
    if (has_pragma) {
        declare_jobs(file, is_included, request, variants);
    } else if (!variants.empty() && !whole.uses().empty() && is_glsl_shader(whole.tokens())) {
        Options first = variants.begin()->second.options;
        first.stage = guess_stage(request.source, whole.tokens());
        if (first.language == Language::glsl && may_be_for_opengl(first, file.tokens()) &&
            (first.api || first.stage == nullptr || !is_only_for_vulkan(request, first))) {
            give_stage(is_included ? nullptr : first.stage, variants); // A part need not be valid by itself.
            for (const auto& [name, variant] : variants) {
                request.jobs.push_back(declare_job(request.source, name, variant, {.opengl = true}));
                if (sdk::Product& text = request.jobs.back().products.at(0); text.path == request.source) {
                    text = {.path = request.source, .type = std::string(text_as_file.type)};
                }
            }
        }
    }

    const auto has_own_name = [&](const sdk::Job& job) {
        return std::ranges::count(job.products, request.source, &sdk::Product::path) > 0;
    };
    if (std::ranges::any_of(request.jobs, has_own_name)) {
        return;
    }
    ask_for_copy(request.source, request.jobs.empty() ? "" : "original", request); // A job may have SubId 0.
    for (const Expansion::Use& use : whole.uses()) {
        if (!use.chain.empty() && !use.source.starts_with("..") && !has_shared_extension(use.source)) {
            ask_for_copy(use.source, "original", request);
        }
    }
}

bool is_text(sdk::CreateJobs& request) {
    try {
        stock::read_text(request, request.source);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

void create_jobs(sdk::CreateJobs& request) {
    const bool is_shared = has_shared_extension(request.source);
    if (is_shared && !request.settings.find("stage") && !is_text(request)) {
        ask_for_copy(request.source, "", request);
        return;
    }
    const ShaderFile file(request);
    Variants variants = read_variants(users_settings(request), file.defaults());
    const auto included = request.settings.find("included");
    const bool is_included = included && included->boolean();
    give_hints(file, request);
    if (is_shared && std::ranges::none_of(variants, has_stage)) {
        declare_for_shared_extension(file, is_included, request, variants);
    } else if (!is_include_name(request.source)) {
        declare_jobs(file, is_included, request, variants);
    }
    check_outputs(request.jobs);
}

} // namespace assetninja::shader
