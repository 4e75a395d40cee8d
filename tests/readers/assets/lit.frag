#version 450
layout(set = 1, binding = 2) uniform Material { vec4 tint; float roughness; };
layout(set = 1, binding = 3) uniform sampler2D albedo;
layout(set = 1, binding = 4) uniform sampler2D roughness_map;
layout(set = 1, binding = 5) uniform sampler2D normal_map;
layout(location = 0) out vec4 color;
void main() { color = tint * SCALE; }
