#include "builders/shader/shader_file.hpp"

#include "builders/common/reading.hpp"
#include "builders/shader/includes.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace assetninja::shader {
namespace {

char lower(char c) {
    return static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
}

std::array<std::string, 2> extensions_of(const std::string& source) {
    std::array<std::string, 2> extensions;
    std::filesystem::path name = sdk::to_path(source).filename();
    for (std::string& extension : extensions) {
        extension = sdk::to_utf8(name.extension()).erase(0, 1);
        std::ranges::transform(extension, extension.begin(), lower);
        name = name.stem();
    }
    return extensions;
}

/// Models and other data have these extensions too.
bool may_be_data(const std::string& extension) {
    return extension == "mesh" || extension == "task";
}

std::string cure_for_data(const std::string& extension) {
    return note(R"(to ship such files as they are, add the rule {"match": "*.)" + extension +
                R"(", "builder": "copy"} to assetninja.json)");
}

std::string read_source(sdk::Request& request, const std::string& extension) {
    try {
        return stock::read_text(request, request.source);
    } catch (const Error&) {
        if (may_be_data(extension)) {
            throw Error("this file is binary or very large, so it is not a " + extension + " shader" +
                        cure_for_data(extension));
        }
        throw;
    }
}

const Stage* stage_of_word(const std::string& word) {
    static const std::map<std::string, std::string_view> short_names{
        {"vs", "vert"}, {"vsh", "vert"}, {"fs", "frag"}, {"fsh", "frag"}, {"ps", "frag"}, {"pixel", "frag"},
        {"gs", "geom"}, {"gsh", "geom"}, {"cs", "comp"}, {"tcs", "tesc"}, {"tes", "tese"}};
    const auto short_name = short_names.find(word);
    const Stage* stage = find_stage(short_name != short_names.end() ? short_name->second : word);
    return stage != nullptr && stage->lowest_target == 0 ? stage : nullptr; // "mesh" and "miss" are everyday words
}

/// Returns the stage of the last word that has one. "sprite_fs.glsl" and "SpriteFS.glsl" both have the word "fs".
const Stage* stage_in_name(const std::string& source) {
    const Stage* stage = nullptr;
    std::string word;
    char previous = 0;
    for (const char c : sdk::to_utf8(sdk::to_path(source).filename()) + ".") {
        const bool is_letter = lower(c) >= 'a' && lower(c) <= 'z';
        if (!is_letter || (c != lower(c) && previous == lower(previous))) {
            const Stage* named = stage_of_word(std::exchange(word, {}));
            stage = named != nullptr ? named : stage;
        }
        word.append(is_letter ? 1 : 0, lower(c));
        previous = c;
    }
    return stage;
}

/// Returns the stage whose built-in names the text uses. Later stages write gl_Position too, so they come first.
const Stage* stage_in_code(Tokens tokens) {
    const bool has_vertex_code = has_any(tokens, {"gl_Position", "gl_PointSize", "gl_VertexID", "gl_InstanceID",
                                                  "gl_VertexIndex", "gl_InstanceIndex", "ftransform", "attribute"});
    return find_stage(has_any(tokens, {"local_size_x", "local_size_x_id"})  ? "comp"
                      : has_any(tokens, {"EmitVertex", "EmitStreamVertex"}) ? "geom"
                      : has_any(tokens, {"gl_TessCoord"})                   ? "tese"
                      : has_any(tokens, {"gl_out", "gl_TessLevelOuter"})    ? "tesc"
                      : has_vertex_code                                     ? "vert"
                                                                            : "");
}

bool looks_like_hlsl(Tokens tokens) {
    return count_of(tokens, {"#", "version"}) == 0 &&
           has_any(tokens, {"float2", "float3", "float4", "cbuffer", "numthreads", "SV_Target", "SV_TARGET"}) &&
           !has_any(tokens, {"vec2", "vec3", "vec4"});
}

} // namespace

bool is_include_name(const std::string& source) {
    const std::string last = extensions_of(source)[0];
    return last == "glsli" || last == "hlsli" || last == "glslh" || last == "hlslh" || last == "fxh";
}

bool has_shared_extension(const std::string& source) {
    static const std::set<std::string> shared{"vs", "fs", "gs", "vsh", "fsh", "gsh", "tcs", "tes"};
    return shared.contains(extensions_of(source)[0]);
}

bool has_entry_point(Tokens tokens, Language language) {
    if (language == Language::glsl) {
        return count_of(tokens, {"void", "main", "("}) > 0;
    }
    return count_of(tokens, {"main", "("}) + count_of(tokens, {"[", "numthreads"}) +
               count_of(tokens, {"[", "shader", "("}) + count_of(tokens, {")", ":", "SV_Target"}) +
               count_of(tokens, {")", ":", "SV_TARGET"}) + count_of(tokens, {")", ":", "SV_Position"}) +
               count_of(tokens, {")", ":", "SV_POSITION"}) >
           0;
}

bool has_wrapped_entry_point(Tokens tokens) {
    return count_of(tokens, {"void", "mainImage", "("}) + count_of(tokens, {"vec4", "effect", "("}) +
               count_of(tokens, {"void", "effect", "(", ")"}) + count_of(tokens, {"vec4", "position", "(", "mat4"}) >
           0;
}

const Stage* guess_stage(const std::string& source, Tokens tokens) {
    const Stage* by_code = stage_in_code(tokens);
    const Stage* by_name = stage_in_name(source);
    const bool has_fragment_code = has_any(tokens, {"gl_FragColor", "gl_FragCoord", "gl_FragData", "discard"});
    if (count_of(tokens, {"#", "version"}) > 1) {
        return nullptr;
    }
    if (has_shared_extension(source)) {
        return by_name;
    }
    if (count_of(tokens, {"void", "main", "("}) > 1 || (by_code != nullptr && has_fragment_code)) {
        return by_name != nullptr || by_code != nullptr ? by_name : find_stage("frag");
    }
    if (by_code != nullptr) {
        return by_code;
    }
    return by_name != nullptr && !has_fragment_code ? by_name : find_stage("frag");
}

bool is_glsl_shader(Tokens tokens) {
    const auto is_version = [](const Directive& directive) {
        const std::string_view number = directive.argument(0);
        return directive.name == "version" && number.size() == 3 && number[0] >= '1' && number[0] <= '4';
    };
    const size_t mains = count_of(tokens, {"void", "main", "(", ")"}) + count_of(tokens, {"void", "main", "(", "void"});
    return std::ranges::any_of(find_directives(tokens), is_version) || (mains > 0 && !looks_like_hlsl(tokens));
}

ShaderFile::ShaderFile(sdk::Request& request)
    : source_(request.source), extensions_(extensions_of(source_)), text_(read_source(request, extensions_[0])),
      tokens_(read_tokens(text_)), directives_(find_directives(tokens_)) {}

bool ShaderFile::is_named_for_language() const {
    return extensions_[0] == "glsl" || extensions_[0] == "hlsl" || extensions_[0] == "slang";
}

Options ShaderFile::defaults() const {
    const std::string& language = extensions_[is_named_for_language() ? 0 : 1];
    return {.stage = find_stage(extensions_[is_named_for_language() ? 1 : 0]),
            .language = language == "hlsl" ? Language::hlsl : (language == "slang" ? Language::slang : Language::glsl)};
}

const Stage* ShaderFile::stage_in_pragma() const {
    const std::array<std::string, 1> known{"shader_stage"};
    for (const Directive& directive : directives_) {
        const std::string name(directive.argument(0));
        if (directive.name != "pragma" || name.empty() || !nearest_spelling(name, known)) {
            continue;
        }
        if (name != known[0]) {
            throw Error("unknown pragma '" + name + "'" + spelling_note(name, known), source_, directive.line);
        }
        const std::string stage(directive.argument(directive.argument(1) == "(" ? 2 : 1));
        if (find_stage(stage) == nullptr) {
            throw Error(unknown_stage(stage), source_, directive.line);
        }
        return find_stage(stage);
    }
    return nullptr;
}

bool ShaderFile::extension_suggests_stage() const {
    return stage_of_word(extensions_[0]) != nullptr;
}

std::set<std::string> ShaderFile::possible_includes() const {
    std::set<std::string> paths;
    for (const Directive& directive : directives_) {
        const std::vector<std::string> tried = include_paths(source_, directive);
        paths.insert(tried.begin(), tried.end());
    }
    return paths;
}

std::optional<std::string> ShaderFile::find_mix_up() const {
    if (count_of(tokens_, {"#", "version"}) > 0) {
        return std::nullopt;
    }
    if (looks_like_hlsl(tokens_)) {
        return "this looks like HLSL, but was compiled as GLSL" +
               note("add '.hlsl' to its name, or give it the setting \"language\": \"hlsl\"") +
               note("for all shaders, write SETTINGS shader.language=hlsl in add_asset_target");
    }
    if (may_be_data(extensions_[0]) && !has_any(tokens_, {"main", "include"})) {
        return "this does not look like a " + extensions_[0] + " shader" + cure_for_data(extensions_[0]);
    }
    return std::nullopt;
}

} // namespace assetninja::shader
