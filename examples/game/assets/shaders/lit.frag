#version 450
#include "lighting.glsl"

layout(set = 1, binding = 0) uniform Material {
    vec4 base_color;
    vec3 emission;
    float roughness;
    float metallic;
} material;

layout(set = 1, binding = 1) uniform sampler2D albedo;

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec2 surface_uv;

layout(location = 0) out vec4 color;

void main() {
    vec4 surface = material.base_color * texture(albedo, surface_uv);
    vec3 to_eye = scene.eye - world_position;
    vec3 light = reflected_sunlight(surface.rgb, material.roughness, material.metallic,
                                    normalize(world_normal), normalize(to_eye));
    light += surface.rgb * scene.ambient + material.emission;
#ifdef FOG
    light = mix(scene.fog.rgb, light, exp(-scene.fog.a * length(to_eye)));
#endif
    color = vec4(light, surface.a);
}
