// The light comes from the sky, from a warm sun, and from a cool lamp behind the subject.

layout(set = 1, binding = 3) uniform samplerCube sky;

const vec3 key_direction = normalize(vec3(-0.62, 0.75, 0.25));
const vec3 key_color = vec3(1.25, 1.15, 1.0);
const vec3 rim_direction = normalize(vec3(0.85, 0.35, -0.1));
const vec3 rim_color = vec3(0.16, 0.2, 0.28);

// The mips stand in for the blur of a rough surface.
vec3 surroundings(vec3 direction, float roughness) {
    return textureLod(sky, direction, roughness * (textureQueryLevels(sky) - 2)).rgb;
}

// A lamp as a surface mirrors it: the rougher, the wider and dimmer.
float highlight(vec3 mirrored, vec3 lamp, float roughness) {
    float spread = 0.02 + roughness * roughness;
    return exp((dot(mirrored, lamp) - 1) / spread) * 0.8 / spread;
}

vec3 shade(vec3 base, float metallic, float roughness, vec3 normal, vec3 to_eye) {
    vec3 diffuse = 0.6 * surroundings(normal, 1) + key_color * max(dot(normal, key_direction), 0) +
                   rim_color * max(dot(normal, rim_direction), 0);
    vec3 mirrored = reflect(-to_eye, normal);
    vec3 specular = surroundings(mirrored, roughness) + key_color * highlight(mirrored, key_direction, roughness) +
                    rim_color * highlight(mirrored, rim_direction, roughness);
    float grazing = pow(1 - min(abs(dot(normal, to_eye)), 1), 5) * (1 - roughness);
    vec3 reflectance = mix(mix(vec3(0.04), base, metallic), vec3(1), grazing);
    return mix(base * (1 - metallic) * diffuse, specular, reflectance);
}

vec3 tone_map(vec3 light) {
    return 1 - exp(-1.5 * light);
}
