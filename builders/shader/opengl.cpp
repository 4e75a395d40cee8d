#include "builders/shader/opengl.hpp"

#include "builders/shader/expansion.hpp"
#include "builders/shader/glslang.hpp"

#include <algorithm>
#include <charconv>

namespace assetninja::shader {
namespace {

struct WrittenVersion : GlslVersion {
    bool has_profile = false; ///< The number is followed by "core", "compatibility" or "es".
};

std::optional<WrittenVersion> find_version(Tokens tokens) {
    for (const Directive& directive : find_directives(tokens)) {
        if (directive.name == "version") {
            WrittenVersion version;
            const std::string_view number = directive.argument(0);
            std::from_chars(number.data(), number.data() + number.size(), version.number);
            version.is_es = version.number == 100 || directive.argument(1) == "es";
            version.has_profile = !directive.argument(1).empty();
            return version;
        }
    }
    return std::nullopt;
}

bool is_seldom_for_vulkan(const std::optional<WrittenVersion>& version) {
    return version && version->number < (version->is_es ? 310 : 440);
}

bool is_usual_for_vulkan(const std::optional<WrittenVersion>& version) {
    return version && version->number >= 440 && !version->has_profile;
}

/// A text without `#version` is old, or gets its version from the game. It passes if it suits any that is in wide use.
Diagnostics check(const Expansion& expansion, const Stage& stage) {
    const std::string text = expansion.text_for_compiler();
    if (const auto version = find_version(read_tokens(text))) {
        return check_for_opengl(text, stage, *version);
    }
    std::optional<Diagnostics> best;
    for (const GlslVersion version : {GlslVersion{100, true}, {120}, {330}, {300, true}, {460}}) {
        Diagnostics found = check_for_opengl(text, stage, version);
        if (!best || count_errors(found) < count_errors(*best)) {
            best = std::move(found);
        }
        if (count_errors(*best) == 0) {
            break;
        }
    }
    return *best;
}

bool lacks_main(const Diagnostics& diagnostics) {
    return std::ranges::count(diagnostics, no_main_for_opengl, &Diagnostic::message) > 0;
}

/// Returns what glslang lacks, if that is what the diagnostic is about.
std::optional<std::string> find_unknown_feature(const Diagnostic& diagnostic) {
    const std::string& message = diagnostic.message;
    if (message.starts_with("'#extension' : extension not supported") ||
        message.starts_with("'#extension' : extension is only partially supported")) {
        return message.substr(message.rfind(' ') + 1);
    }
    if (message.find("' : feature not yet implemented") != std::string::npos ||
        message.find("' : not implemented") != std::string::npos) {
        return message.substr(0, message.find(" : "));
    }
    return std::nullopt;
}

/// A missing include is a fault whatever the driver knows, and whatever the game adds.
bool is_about_an_include(const Diagnostic& diagnostic) {
    return diagnostic.message.starts_with("cannot find the include file");
}

/// Puts one warning in place of the errors that follow a feature that glslang lacks, since they may come of it.
void forgive_unknown_features(Diagnostics& diagnostics) {
    const auto unknown =
        std::ranges::find_if(diagnostics, [](const Diagnostic& any) { return find_unknown_feature(any).has_value(); });
    if (unknown == diagnostics.end() || count_errors(diagnostics) == 0) {
        return;
    }
    unknown->severity = Severity::warning;
    unknown->message = "glslang does not know " + find_unknown_feature(*unknown).value_or("") +
                       ", so this shader is shipped without a check";
    diagnostics.erase(std::remove_if(unknown + 1, diagnostics.end(), std::not_fn(is_about_an_include)),
                      diagnostics.end());
    // An extension can also bring a whole stage to an older version, which glslang objects to before it reads on.
    std::erase_if(diagnostics, [](const Diagnostic& any) {
        return any.message.starts_with("#version: ") && any.message.find(" shaders require ") != std::string::npos;
    });
}

} // namespace

bool may_be_for_opengl(const Options& options, Tokens tokens) {
    if (options.api) {
        return options.api == Api::opengl;
    }
    if (options.target || options.compiler != Compiler::builtin ||
        (options.stage != nullptr && options.stage->lowest_target > 0)) {
        return false;
    }
    // A shader for both APIs keeps these under a condition, and compiles for Vulkan.
    const bool has_set =
        has_any(tokens, {"layout"}) && count_of(tokens, {"(", "set", "="}) + count_of(tokens, {",", "set", "="}) > 0;
    return !has_set && !has_any(tokens, {"push_constant", "constant_id", "gl_VertexIndex", "gl_InstanceIndex"});
}

bool has_opengl_version(Tokens tokens) {
    const auto version = find_version(tokens);
    return version && !is_usual_for_vulkan(version);
}

Apis detect_apis(sdk::Request& request, const Options& options) {
    const size_t for_vulkan = count_errors(check_for_vulkan(request, options));
    if (for_vulkan == 0 && is_usual_for_vulkan(find_version(read_tokens(request.read_text(request.source))))) {
        return {.vulkan = true};
    }
    Expansion expansion;
    try {
        expansion = expand(request, request.source, options.defines);
    } catch (const Error&) {
        return {.vulkan = true}; // If the fault is in a part that counts, the job reports it.
    }
    const Diagnostics found = check(expansion, *options.stage);
    const size_t for_opengl = count_errors(found);
    if (for_opengl != for_vulkan) {
        return {.vulkan = for_vulkan < for_opengl, .opengl = for_opengl < for_vulkan};
    }
    const auto version = find_version(read_tokens(expansion.text));
    if (for_vulkan > 0 || is_usual_for_vulkan(version)) {
        return {.vulkan = !is_seldom_for_vulkan(version), .opengl = is_seldom_for_vulkan(version)};
    }
    if (lacks_main(found)) { // Vulkan needs one, which may stand under `#ifdef VULKAN`.
        const bool links = count_errors(compile_with_glslang(request, options, highest_target).diagnostics) == 0;
        return {.vulkan = links, .opengl = !links};
    }
    return {.vulkan = true, .opengl = true};
}

bool is_only_for_vulkan(sdk::Request& request, const Options& options) {
    const size_t for_opengl = count_errors(check(expand(request, request.source, options.defines), *options.stage));
    return for_opengl > 0 && count_errors(check_for_vulkan(request, options)) < for_opengl;
}

bool hides_its_main(sdk::Request& request, const Options& options) {
    return lacks_main(check(expand(request, request.source, options.defines), *options.stage));
}

std::string build_for_opengl(sdk::Request& request, const Options& options, bool may_complete) {
    Expansion expansion = expand(request, request.source, options.defines);
    Diagnostics diagnostics = options.stage != nullptr ? check(expansion, *options.stage) : Diagnostics();
    std::ranges::for_each(diagnostics, [&](Diagnostic& diagnostic) { expansion.locate(diagnostic, request); });
    forgive_unknown_features(diagnostics);
    const bool is_incomplete = may_complete && !find_version(read_tokens(expansion.text));
    for (Diagnostic& diagnostic : diagnostics) {
        if (is_incomplete && !is_about_an_include(diagnostic)) {
            diagnostic.severity = Severity::warning;
        }
        request.diagnostics.push_back(std::move(diagnostic));
    }
    return std::move(expansion.text);
}

} // namespace assetninja::shader
