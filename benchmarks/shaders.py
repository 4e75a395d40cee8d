"""Distinct Vulkan shaders of everyday size: lit surfaces, skinned meshes and image filters, with a shared include."""

from __future__ import annotations

import random
from pathlib import Path

from harness import write

INCLUDE = """
struct Light { vec3 position; float range; vec3 color; };
layout(set = 0, binding = 0) uniform Scene { mat4 view_projection; vec3 eye; int light_count; Light lights[8]; } scene;

vec3 reflected(Light light, vec3 albedo, float roughness, vec3 position, vec3 normal) {
    vec3 to_light = light.position - position;
    float fade = max(1.0 - length(to_light) / light.range, 0.0);
    vec3 halfway = normalize(normalize(to_light) + normalize(scene.eye - position));
    float alpha = roughness * roughness;
    float spread = pow(max(dot(normal, halfway), 0.0), 2.0) * (alpha * alpha - 1.0) + 1.0;
    float glint = alpha * alpha / (3.14159 * spread * spread);
    return (albedo / 3.14159 + 0.04 * glint) * light.color * fade * max(dot(normal, normalize(to_light)), 0.0);
}
"""

FRAGMENT = """
layout(set = 1, binding = 0) uniform sampler2D layers[4];
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    vec4 value = vec4(1.0);
STEPS
    vec3 sum = vec3(0.0);
    for (int i = 0; i < scene.light_count; ++i)
        sum += reflected(scene.lights[i], value.rgb, value.a, position, normalize(normal));
    color = vec4(sum, 1.0);
}
""", "    value = mix(value, texture(layers[{index}], uv * {a:.3f}), {b:.3f});"

VERTEX = """
layout(set = 1, binding = 0) readonly buffer Bones { mat4 bones[]; };
layout(location = 0) in vec3 rest;
layout(location = 1) in uvec4 joints;
layout(location = 2) in vec4 weights;
layout(location = 0) out vec3 position;
void main() {
    vec4 value = vec4(0.0);
STEPS
    position = value.xyz;
    gl_Position = scene.view_projection * value;
}
""", "    value += weights[{index}] * bones[joints[{index}]] * vec4(rest * {a:.3f} + {b:.3f}, 1.0);"

COMPUTE = """
layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 1, binding = 0, rgba16f) uniform image2D picture;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 value = vec4(0.0);
STEPS
    imageStore(picture, at, value / (1.0 + value));
}
""", "    for (int i = -{index}; i <= {index}; ++i) value += imageLoad(picture, at + i) * exp(-{a:.3f} * i) * {b:.3f};"


def write_shaders(folder: Path, count: int) -> None:
    generator = random.Random(count)
    write(folder / "scene.glsl", INCLUDE)
    kinds = [("frag", *FRAGMENT), ("vert", *VERTEX), ("comp", *COMPUTE)]
    for number in range(count):
        stage, body, step = kinds[number % len(kinds)]
        steps = [step.format(index=generator.randrange(4), a=generator.uniform(0.5, 4), b=generator.random())
                 for _ in range(generator.randint(2, 8))]
        text = '#version 450\n#include "scene.glsl"\n' + body.replace("STEPS", "\n".join(steps))
        write(folder / f"{number}.{stage}", text)
