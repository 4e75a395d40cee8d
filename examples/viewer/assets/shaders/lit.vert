#version 450
// The viewer fills the inputs and the members of these blocks by their names.

layout(set = 0, binding = 0) uniform Camera {
    mat4 view_projection;
    vec3 eye;
};

layout(push_constant) uniform Object {
    mat4 model;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texcoord_0;

layout(location = 0) out vec3 to_eye;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec2 uv;

void main() {
    vec4 world = model * vec4(position, 1);
    to_eye = eye - world.xyz;
    world_normal = normalize(transpose(inverse(mat3(model))) * normal);
    uv = texcoord_0;
    gl_Position = view_projection * world;
}
