"""Vulkan shaders of everyday size: lit surfaces, skinned meshes and image filters, with a shared include."""

from __future__ import annotations

import itertools
import json
import random
from pathlib import Path

from harness import Cost, compare, median_cost, race, write
from projects import after, asset_project, cmake_project, from_nothing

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

SURFACE = """#version 450
#include "scene.glsl"
layout(set = 1, binding = 0) uniform sampler2D layers[LAYERS];
layout(set = 1, binding = 1) uniform sampler2D normal_map;
layout(set = 1, binding = 2) uniform sampler2DShadow shadow_map;
layout(set = 1, binding = 3) uniform Material { mat4 to_shadow; vec4 tint; vec4 fog; float cutoff; } material;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 tangent;
layout(location = 0) out vec4 color;
void main() {
    vec4 value = material.tint * GAIN;
    for (int i = 0; i < LAYERS; ++i) value *= texture(layers[i], uv * float(i + 1));
#if CUTOUT
    if (value.a < material.cutoff) discard;
#endif
    vec3 n = normalize(normal);
#if NORMAL_MAP
    n = normalize(mat3(tangent, cross(n, tangent), n) * (texture(normal_map, uv).xyz * 2.0 - 1.0));
#endif
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) sum += reflected(scene.lights[i], value.rgb, value.a, position, n);
#if SHADOW_TAPS
    float lit = 0.0;
    for (int i = 0; i < SHADOW_TAPS; ++i)
        lit += textureProj(shadow_map, material.to_shadow * vec4(position + 0.01 * sin(float(i)), 1.0));
    sum *= lit / float(SHADOW_TAPS);
#endif
#if FOG
    sum = mix(material.fog.rgb, sum, exp(-pow(material.fog.a * distance(scene.eye, position), float(FOG))));
#endif
    color = vec4(sum, value.a);
}
"""

MATRIX = {"LAYERS": [1, 2, 3, 4, 5], "LIGHTS": [1, 2, 4, 6, 8], "SHADOW_TAPS": [0, 1, 4, 9, 16], "FOG": [0, 1, 2, 3],
          "CUTOUT": [0, 1], "NORMAL_MAP": [0, 1]}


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


def shaders(root: Path) -> None:
    write_shaders(root / "assets", 300)
    peer = cmake_project(root, "glslc -O ${in} -o ${out}")
    race("First build, 300 shaders", from_nothing(asset_project(root)), "glslc -O", from_nothing(peer), 3, 0.06)


def variants(root: Path) -> None:
    gains = itertools.count(1)

    def edit_one() -> None:
        name = "-".join(f"{axis}_{choices[1]}" for axis, choices in sorted(MATRIX.items()))
        settings = {"defines": {"GAIN": 1}, "matrix": MATRIX, "variants": {name: {"defines": {"GAIN": next(gains)}}}}
        write(root / "assets/surface.frag.asset.json", json.dumps({"settings": {"shader": settings}}))

    write(root / "assets/scene.glsl", INCLUDE)
    write(root / "assets/surface.frag", SURFACE)
    edit_one()
    flags = [" ".join(f"-D{axis}={choice}" for axis, choice in zip(MATRIX, choices))
             for choices in itertools.product(*MATRIX.values())]
    sample = random.Random(0).sample(flags, len(flags) // 10)  # All of them would take glslc minutes.
    write(root / "bare/build.ninja", "rule glslc\n  command = glslc -O -DGAIN=1 $flags $in -o $out\n" + "".join(
        f"build out/{number}.spv: glslc ../assets/surface.frag\n  flags = {own}\n"
        for number, own in enumerate(sample)))

    ours = asset_project(root)
    first = median_cost(from_nothing(ours), 3)
    peer = Cost(from_nothing(root / "bare").time().seconds * len(flags) / len(sample))
    compare(f"First build, {len(flags):,} variants", first, "glslc -O, from a tenth", peer, 0.1)
    compare("Edit one of those variants", median_cost(after(ours, edit_one), 11), "their first build", first, 0.01)
