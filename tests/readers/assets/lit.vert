#version 450
layout(push_constant) uniform Object { mat4 model; };
layout(location = 0) in vec3 position;
layout(location = 3) in uvec4 joints;
void main() { gl_Position = model * vec4(position, joints.x); }
