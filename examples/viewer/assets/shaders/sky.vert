#version 450
// One triangle covers the picture, behind all else.

layout(set = 0, binding = 0) uniform Camera {
    mat4 view_projection;
    vec3 eye;
};

layout(location = 0) out vec3 direction;

void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.999, 1);
    vec4 world = inverse(view_projection) * gl_Position;
    direction = world.xyz / world.w - eye;
}
