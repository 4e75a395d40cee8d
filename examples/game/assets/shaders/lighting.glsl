#include "scene.glsl"

const float pi = 3.14159265;

// The sunlight that a surface reflects towards the eye: Lambert for the diffuse part, GGX for the highlight.
vec3 reflected_sunlight(vec3 color, float roughness, float metallic, vec3 normal, vec3 to_eye) {
    vec3 halfway = normalize(scene.to_sun + to_eye);
    float lit = max(dot(normal, scene.to_sun), 0.0);
    float seen = max(dot(normal, to_eye), 1e-4);
    float aligned = max(dot(normal, halfway), 0.0);

    float alpha = max(roughness * roughness, 1e-3);
    float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
    float distribution = alpha * alpha / (pi * spread * spread);
    float visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 head_on = mix(vec3(0.04), color, metallic);
    vec3 fresnel = mix(head_on, vec3(1.0), pow(1.0 - max(dot(halfway, to_eye), 0.0), 5.0));

    vec3 diffuse = color * (1.0 - metallic) / pi;
    return (diffuse + distribution * visibility * fresnel) * scene.sunlight * lit;
}
