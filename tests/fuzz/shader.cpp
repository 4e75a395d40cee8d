// A line of settings, and then text that is read as a shader, as a compiler's messages and as SPIR-V.
#include "builders/shader/expansion.hpp"
#include "builders/shader/hlsl/rewrite.hpp"
#include "builders/shader/known_declarations.hpp"
#include "builders/shader/shader_file.hpp"
#include "builders/shader/variants.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const std::string settings = take_line(bytes);
    for (const auto& diagnostics : {shader::parse_log(bytes), shader::parse_output(bytes)}) {
        require(std::ranges::none_of(diagnostics, &std::string::empty, &Diagnostic::message),
                "a diagnostic says something");
    }
    if (bytes.starts_with("\x03\x02\x23\x07")) {
        shader::Spirv spirv(bytes.size() / sizeof(uint32_t));
        std::memcpy(spirv.data(), bytes.data(), std::span(spirv).size_bytes());
        require(shader::known_declarations(spirv).size() <= spirv.size(), "no declaration is added");
        return;
    }
    shader::hlsl::rewrite(bytes, "a.hlsl");
    shader::hlsl::refuse_for_plain_glslang(bytes);

    sdk::Request request = make_request("a.glsl", bytes, settings);
    const shader::ShaderFile file(request);
    shader::guess_stage(request.source, file.tokens());
    shader::is_glsl_shader(file.tokens());
    file.possible_includes();
    file.stage_in_pragma();
    const shader::Variants variants = shader::read_variants(request.settings, file.defaults());
    for (const auto& [name, variant] : variants) {
        shader::fill_output(request.source, name, variant);
    }
    const shader::Expansion expansion = shader::expand(
        request, request.source, variants.empty() ? shader::Defines() : variants.begin()->second.options.defines);
    require(std::cmp_equal(std::ranges::count(expansion.text, '\n') + 1, expansion.origins.size()),
            "each line has an origin");
}

} // namespace assetninja
