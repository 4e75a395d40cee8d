#version 450
#include "colors.glsl"
layout(location = 0) out vec4 color;
void main() { color = sky_color; }
