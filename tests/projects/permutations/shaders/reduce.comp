#version 450
#include "operations.glsl"

layout(local_size_x = GROUP) in;
layout(binding = 0) readonly buffer Source { TYPE source[]; };
layout(binding = 1) writeonly buffer Result { TYPE result[]; };

void main() {
    uint first = gl_GlobalInvocationID.x * STEPS;
    TYPE value = source[first];
    for (uint i = 1; i < STEPS; ++i) {
        value = OP(value, source[first + i]);
    }
    result[gl_GlobalInvocationID.x] = value;
}
