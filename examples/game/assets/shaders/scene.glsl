// What the game sets once a frame.
#pragma once

layout(set = 0, binding = 0) uniform Scene {
    mat4 view_projection;
    vec3 eye;
    vec3 to_sun;
    vec3 sunlight;
    vec3 ambient;
    vec4 fog; // colour and density
} scene;
