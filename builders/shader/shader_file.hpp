#pragma once

#include "builders/shader/options.hpp"
#include "builders/shader/tokens.hpp"

namespace assetninja::shader {

/// What a source's name and its own text say about it, without its includes.
class ShaderFile {
public:
    explicit ShaderFile(sdk::Request& request);
    ShaderFile(const ShaderFile&) = delete;

    Tokens tokens() const { return tokens_; }

    /// Returns the language and the stage that the name gives.
    Options defaults() const;

    /// Returns whether the name ends in the name of a language, as include files and shaders both may.
    bool is_named_for_language() const;

    /// Returns the stage in `#pragma shader_stage(<name>)`, which is how glslc takes it too, or null.
    const Stage* stage_in_pragma() const;

    /// Returns whether the extension alone suggests a stage, as ".fs" does.
    bool extension_suggests_stage() const;

    /// Returns the source paths that its includes may stand for.
    std::set<std::string> possible_includes() const;

    /// Returns why the file is not the GLSL that it was taken for, with the cure, if it seems to be something else.
    std::optional<std::string> find_mix_up() const;

private:
    std::string source_;
    std::array<std::string, 2> extensions_; ///< They are in lower case, the last first: "hlsl" and "vert".
    std::string text_;
    std::vector<Token> tokens_;
    std::vector<Directive> directives_;
};

/// Returns whether the name is one that only include files have.
bool is_include_name(const std::string& source);

/// Returns whether the extension is one such as ".fs", which shaders share with files of other kinds.
bool has_shared_extension(const std::string& source);

/// Returns whether the text has what only a whole shader would have.
bool has_entry_point(Tokens tokens, Language language);

/// Returns whether the text has the function that Shadertoy or LÖVE calls from a `main` of its own.
bool has_wrapped_entry_point(Tokens tokens);

/// Returns the stage that the text or a word in the name suggests, or null if it has several stages' code.
const Stage* guess_stage(const std::string& source, Tokens tokens);

/// Returns whether the text is a shader in GLSL, and not in HLSL or in some other language.
bool is_glsl_shader(Tokens tokens);

} // namespace assetninja::shader
