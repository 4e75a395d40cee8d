#include "builders/shader/compile.hpp"

#include "builders/common/reading.hpp"
#include "builders/shader/includer.hpp"
#include "builders/shader/log.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/build_info.h>

#include <algorithm>

namespace assetninja::shader {
namespace {

struct Target {
    glslang::EShTargetClientVersion vulkan;
    glslang::EShTargetLanguageVersion spirv;
};

constexpr std::array<Target, 4> targets{{{glslang::EShTargetVulkan_1_0, glslang::EShTargetSpv_1_0},
                                         {glslang::EShTargetVulkan_1_1, glslang::EShTargetSpv_1_3},
                                         {glslang::EShTargetVulkan_1_2, glslang::EShTargetSpv_1_5},
                                         {glslang::EShTargetVulkan_1_3, glslang::EShTargetSpv_1_6}}};

std::string preamble_of(const Options& options) {
    std::string preamble = "#extension GL_GOOGLE_include_directive : enable\n";
    for (const auto& [name, value] : options.defines) {
        preamble.append("#define ").append(name).append(" ").append(value).append("\n");
    }
    return preamble;
}

EShMessages rules_of(const Options& options) {
    return static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgCascadingErrors |
                                    (options.hlsl ? EShMsgReadHlsl : EShMsgDefault) |
                                    (options.debug ? EShMsgDebugInfo : EShMsgDefault));
}

/// Gives the cause where glslang's message does not.
void reword(Diagnostic& diagnostic, const Options& options) {
    constexpr std::string_view no_include = "'#include' : Could not process include directive for header name: ";
    if (diagnostic.message.starts_with(no_include)) {
        diagnostic.message = "cannot find the include file '" + diagnostic.message.substr(no_include.size()) + "'" +
                             note("it is looked for beside this file, and then in SOURCE_DIRS and INCLUDE_DIRS");
    } else if (diagnostic.message.ends_with("' : unexpected token") && (diagnostic.message[1] & 0x80) != 0) {
        diagnostic.message = "a character that is not ASCII, such as a no-break space, can only stand in a comment";
    } else if (diagnostic.message.ends_with("Entry point not found") ||
               diagnostic.message.ends_with("Each stage requires one entry point")) {
        // For HLSL this is a mere warning to glslang, which then writes a shader that does nothing.
        diagnostic = {Severity::error, options.hlsl ? "there is no entry point '" + options.entry_point + "'" +
                                                          note("name the function in the setting 'entry_point'")
                                                    : "there is no entry point 'main'"};
    }
}

/// Adds the messages in `log` to the request, and says whether to go on.
bool report(bool succeeded, const char* log, const Options& options, sdk::Request& request) {
    for (Diagnostic& diagnostic : parse_log(log)) {
        reword(diagnostic, options);
        if (diagnostic.source.starts_with("../")) {
            diagnostic.source = sdk::to_utf8(request.find(diagnostic.source).value_or(request.file));
        }
        request.diagnostics.push_back(std::move(diagnostic));
    }
    const bool has_errors = std::ranges::count(request.diagnostics, Severity::error, &Diagnostic::severity) > 0;
    if (!succeeded && !has_errors) {
        throw Error("the shader does not compile" + note(log));
    }
    return !has_errors;
}

} // namespace

std::optional<Spirv> compile(sdk::Request& request, const Options& options) {
    // Never finalised: parsing the built-in functions costs as much as 30 shaders, and glslang keeps them until then.
    [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();

    const std::string text = stock::read_text(request, request.source);
    const std::string preamble = preamble_of(options);
    const char* const text_start = text.c_str();
    const char* const name = request.source.c_str();
    const Target& target = targets.at(options.target());

    glslang::TShader shader(options.stage->language);
    shader.setStringsWithLengthsAndNames(&text_start, nullptr, &name, 1);
    shader.setPreamble(preamble.c_str());
    shader.setEntryPoint(options.entry_point.c_str());
    shader.setEnvClient(glslang::EShClientVulkan, target.vulkan);
    shader.setEnvTarget(glslang::EShTargetSpv, target.spirv);
#if GLSLANG_VERSION_MAJOR < 14
    // These versions see to it for GLSL only, and give HLSL's buffers a decoration that SPIR-V 1.4 has dropped.
    if (target.spirv >= glslang::EShTargetSpv_1_4) {
        shader.getIntermediate()->setUseStorageBuffer();
    }
#endif

    constexpr int default_glsl_version = 450;
    Includer includer(request);
    const bool parsed = shader.parse(GetDefaultResources(), default_glsl_version, false, rules_of(options), includer);
    if (!report(parsed, shader.getInfoLog(), options, request)) {
        return std::nullopt;
    }

    glslang::TProgram program;
    program.addShader(&shader);
    const bool linked = program.link(EShMsgDefault) && program.mapIO();
    if (!report(linked, program.getInfoLog(), options, request)) {
        return std::nullopt;
    }

    Spirv spirv;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions generation;
    generation.generateDebugInfo = options.debug;
    glslang::GlslangToSpv(*program.getIntermediate(options.stage->language), spirv, &logger, &generation);
    if (std::string log = logger.getAllMessages(); !log.empty()) {
        request.warn(log.erase(log.find_last_not_of('\n') + 1));
    }
    return spirv;
}

std::string compiler_version() {
    const glslang::Version version = glslang::GetVersion();
    return "glslang " + std::to_string(version.major) + "." + std::to_string(version.minor) + "." +
           std::to_string(version.patch) + version.flavor;
}

} // namespace assetninja::shader
