#version 330 core
#include "light.glsl"
uniform sampler2D picture;
in vec2 place;
in vec2 at;
out vec4 color;

void main() {
    color = texture(picture, at / vec2(textureSize(picture, 0)));
    color.rgb *= light_at(place);
}
