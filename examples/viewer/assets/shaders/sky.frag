#version 450
#include "lighting.glsl"

layout(location = 0) in vec3 direction;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(tone_map(texture(sky, direction).rgb), 1);
}
