#version 450
#include "lighting.glsl"

layout(set = 1, binding = 0) uniform Material {
    vec3 tint;
    float metallic;
    float roughness;
};
layout(set = 1, binding = 1) uniform sampler2D albedo;
layout(set = 1, binding = 2) uniform sampler2D occlusion;

layout(location = 0) in vec3 to_eye;
layout(location = 1) centroid in vec3 world_normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out vec4 color;

void main() {
    vec3 base = tint * texture(albedo, uv).rgb;
    vec3 light = shade(base, metallic, roughness, normalize(world_normal), normalize(to_eye));
    light *= mix(vec3(0.12), vec3(1), texture(occlusion, uv).rgb);
    color = vec4(tone_map(light), 1);
}
