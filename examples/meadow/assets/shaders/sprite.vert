#version 330 core
uniform vec2 screen_size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
out vec2 place;
out vec2 at;

void main() {
    place = position / screen_size * 2.0 - 1.0;
    at = texel;
    gl_Position = vec4(place.x, -place.y, 0.0, 1.0);
}
