const vec3 daylight = vec3(1.0, 1.0, 1.0);

// The light fades towards the corners. `place` runs from -1 to 1.
vec3 light_at(vec2 place) {
    return daylight * (1.0 - 0.12 * dot(place, place));
}
