#version 450
#include "dim.glsli"
layout(set = 1, binding = 0) uniform Material { vec4 tint; float roughness; };
layout(set = 1, binding = 1) uniform sampler2D albedo;
layout(location = 0) out vec4 color;
void main() { color = dim(tint * texture(albedo, vec2(0)), roughness * FOG); }
