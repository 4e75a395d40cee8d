const vec4 sky_color = vec4(0.3, 0.5, 0.9, 1);
