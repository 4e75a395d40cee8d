// A studio: a warm lamp, a cool one behind the subject, and a ceiling that is brighter than the floor.

const vec3 key_direction = normalize(vec3(-0.62, 0.75, 0.25));
const vec3 key_color = vec3(1.25, 1.15, 1.0);
const vec3 rim_direction = normalize(vec3(0.85, 0.35, -0.1));
const vec3 rim_color = vec3(0.16, 0.2, 0.28);

vec3 room(vec3 direction) {
    return mix(vec3(0.16, 0.1, 0.06), vec3(0.36, 0.39, 0.45), smoothstep(-0.6, 0.7, direction.y));
}

// A lamp as a surface mirrors it: the rougher, the wider and dimmer.
float highlight(vec3 mirrored, vec3 lamp, float roughness) {
    float spread = 0.02 + roughness * roughness;
    return exp((dot(mirrored, lamp) - 1) / spread) * 0.8 / spread;
}

vec3 shade(vec3 base, float metallic, float roughness, vec3 normal, vec3 to_eye) {
    vec3 diffuse = room(normal) + key_color * max(dot(normal, key_direction), 0) +
                   rim_color * max(dot(normal, rim_direction), 0);
    vec3 mirrored = reflect(-to_eye, normal);
    vec3 specular = 1.6 * room(mirrored) + key_color * highlight(mirrored, key_direction, roughness) +
                    rim_color * highlight(mirrored, rim_direction, roughness);
    float grazing = pow(1 - min(abs(dot(normal, to_eye)), 1), 5) * (1 - roughness);
    vec3 reflectance = mix(mix(vec3(0.04), base, metallic), vec3(1), grazing);
    return mix(base * (1 - metallic) * diffuse, specular, reflectance);
}

vec3 tone_map(vec3 light) {
    return 1 - exp(-1.5 * light);
}
