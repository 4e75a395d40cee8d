#include "builders/shader/opengl.hpp"

#include "builders/shader/expansion.hpp"
#include "builders/shader/glslang.hpp"

#include <algorithm>
#include <charconv>

namespace assetninja::shader {
namespace {

std::optional<GlslVersion> find_version(std::string_view text) {
    const std::vector<Token> tokens = read_tokens(text);
    for (const Directive& directive : find_directives(tokens)) {
        if (directive.name == "version") {
            GlslVersion version;
            const std::string_view number = directive.argument(0);
            std::from_chars(number.data(), number.data() + number.size(), version.number);
            version.is_es = version.number == 100 || directive.argument(1) == "es";
            return version;
        }
    }
    return std::nullopt;
}

/// A text without `#version` is old, or gets its version from the game. It passes if it suits any that is in wide use.
Diagnostics check(const Expansion& expansion, const Stage& stage) {
    const std::string text = expansion.text_for_compiler();
    if (const auto version = find_version(text)) {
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

Apis detect_apis(sdk::Request& request, const Options& options) {
    const size_t for_vulkan = count_errors(check_for_vulkan(request, options));
    const auto is_seldom_for_vulkan = [](const std::optional<GlslVersion>& version) {
        return version && version->number < (version->is_es ? 310 : 440);
    };
    if (for_vulkan == 0 && !is_seldom_for_vulkan(find_version(request.read_text(request.source)))) {
        return {.vulkan = true};
    }
    Expansion expansion;
    try {
        expansion = expand(request, request.source, options.defines);
    } catch (const Error&) {
        return {.vulkan = true}; // If the fault is in a part that counts, the job reports it.
    }
    const size_t for_opengl = count_errors(check(expansion, *options.stage));
    if (for_opengl != for_vulkan) {
        return {.vulkan = for_vulkan < for_opengl, .opengl = for_opengl < for_vulkan};
    }
    const bool is_old = is_seldom_for_vulkan(find_version(expansion.text));
    return {.vulkan = for_vulkan == 0 || !is_old, .opengl = is_old};
}

std::string build_for_opengl(sdk::Request& request, const Options& options) {
    Expansion expansion = expand(request, request.source, options.defines);
    Diagnostics diagnostics = options.stage != nullptr ? check(expansion, *options.stage) : Diagnostics();
    const auto unknown = std::ranges::find_if(diagnostics, [](const Diagnostic& any) {
        return any.severity == Severity::error && any.message.starts_with("'#extension' : extension not supported");
    });
    if (unknown != diagnostics.end()) {
        const std::string name = unknown->message.substr(unknown->message.rfind(' ') + 1);
        diagnostics = {{Severity::warning,
                        "glslang does not know " + name + ", so this shader is shipped without a check", "",
                        unknown->line}};
    }
    for (Diagnostic& diagnostic : diagnostics) {
        expansion.locate(diagnostic, request);
        request.diagnostics.push_back(std::move(diagnostic));
    }
    return std::move(expansion.text);
}

} // namespace assetninja::shader
