#version 450
layout(local_size_x = 8, local_size_y = 4) in;
layout(constant_id = 7) const int taps = 3;
struct Light { float power; mat2 turn; };
layout(binding = 0, row_major) buffer Lights { uint count; Light lights[]; };
layout(binding = 1) uniform textureCube skies[3];
void main() { count = taps; }
