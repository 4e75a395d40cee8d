// What the tests of the shader builder share.
#pragma once

#include "tests/builders/workbench.hpp"
#include "tests/support/catch.hpp"

#include "core/file.hpp"

#include <assetninja/builder/job.hpp>

#include <nlohmann/json.hpp>

namespace assetninja::test {

struct Shaders : Workbench {
    Shaders() : Workbench({SHADER_BUILDER}) {}

    Built compile(const std::string& source, const std::string& text, const std::string& settings = "{}") {
        write("assets/" + source, text);
        return build(source, settings);
    }
};

inline bool is_valid(const Built& built, const std::string& product, const std::string& target = "vulkan1.0") {
    INFO(built.messages);
    REQUIRE(built.products.contains(product));
    return run_program({{"spirv-val", "--target-env", target, built.files.at(product)}}).succeeded();
}

inline std::string reflected(const Built& built, const std::string& product, const std::string& key) {
    return to_text(Value::parse(built[product], product).at(key).json());
}

inline Strings paths_of(const Built& built) {
    Strings paths;
    for (const auto& [path, bytes] : built.products) {
        paths.push_back(path);
    }
    return paths;
}

/// Returns a block's members as in "a@0 b@4[16]{x@0}", with each offset and array stride.
inline std::string layout_of(const Value& block) {
    std::string text;
    for (const Value& member : block.at("members").items()) {
        text += (text.empty() ? "" : " ") + member.at("name").string() + "@" + to_text(member.at("offset").json());
        text += member.find("array_stride") ? "[" + to_text(member.at("array_stride").json()) + "]" : "";
        text += member.find("row_major") && !member.at("row_major").boolean() ? "*" : ""; // HLSL's row_major
        text += member.find("members") ? "{" + layout_of(member) + "}" : "";
    }
    return text;
}

/// Returns a field of each item in one of the reflection's lists, as in "a=0 b=1".
inline std::string places_of(const Value& list, const std::string& field) {
    std::string text;
    for (const Value& item : list.items()) {
        text += (text.empty() ? "" : " ") + item.at("name").string() + "=" + to_text(item.at(field).json());
    }
    return text;
}

/// Returns the settings for a compiler that is a program.
inline std::string with_compiler(const std::string& name, const std::string& path, const std::string& more = "") {
    return R"({"compiler": ")" + name + R"(", "programs": {")" + name + R"(": ")" + path + "\"}" + more + "}";
}

inline std::string glsl(const std::string& body) {
    return R"(#version 450
        layout(constant_id = 3) const int taps = 2;
        layout(constant_id = 1) const bool fog = false;
        struct Light { vec3 direction; };
        layout(set = 1, binding = 0) uniform Material { vec4 tint; mat3 turn; Light lights[2]; } material;
        layout(set = 1, binding = 1) uniform sampler2D albedo;
        layout(set = 0, binding = 4) uniform samplerCube skies[taps];
        layout(set = 0, binding = 2) readonly buffer Weights { float weights[]; };
        layout(push_constant) uniform Push { float time; };
        layout(location = 1) in vec3 normal;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        void main() { )" +
           body + " }\n";
}

inline std::string hlsl(const std::string& body) {
    return R"(cbuffer Material : register(b0) { float4 tint; float3x3 turn; };
        Texture2D albedo : register(t1);
        SamplerState linear_sampler : register(s2);
        SamplerComparisonState shadow_sampler : register(s3);
        StructuredBuffer<float> weights : register(t4);
        float4 main(float2 uv : TEXCOORD0, float3 normal : NORMAL) : SV_Target { )" +
           body + " }\n";
}

inline const std::string includes_color = "#version 450\n#include \"color.glsl\"\nlayout(location = 0) out vec4 c;\n"
                                          "void main() { c = vec4(COLOR); }\n";

} // namespace assetninja::test
