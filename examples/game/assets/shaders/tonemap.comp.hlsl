[[vk::binding(0)]] Texture2D<float4> scene_light;
[[vk::binding(1)]] RWTexture2D<float4> picture;

[numthreads(8, 8, 1)]
void main(uint3 pixel : SV_DispatchThreadID) {
    float3 light = scene_light[pixel.xy].rgb;
    picture[pixel.xy] = float4(light / (1.0 + light), 1.0);
}
