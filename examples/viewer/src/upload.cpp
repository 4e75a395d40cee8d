#include "upload.hpp"

#include <algorithm>

namespace {

Buffer upload_bytes(const Gpu& gpu, readers::ByteView bytes, VkBufferUsageFlags usage) {
    Buffer buffer(gpu, bytes.size(), usage);
    std::ranges::copy(bytes, buffer.bytes().begin());
    return buffer;
}

void check_support(const Gpu& gpu, const readers::Texture& texture) {
    if (texture.dimensions != 2 || texture.is_array) {
        throw std::runtime_error("the viewer takes only 2D textures and cube maps");
    }
    VkImageFormatProperties limits{};
    const readers::Texture::Level& largest = texture.levels.front();
    if (texture.vk_format == VK_FORMAT_UNDEFINED ||
        vkGetPhysicalDeviceImageFormatProperties(gpu.physical(), static_cast<VkFormat>(texture.vk_format),
                                                 VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL, VK_IMAGE_USAGE_SAMPLED_BIT,
                                                 0, &limits) != VK_SUCCESS ||
        largest.width > limits.maxExtent.width || largest.height > limits.maxExtent.height) {
        throw std::runtime_error("the device cannot sample VkFormat " + std::to_string(texture.vk_format) + " at " +
                                 std::to_string(largest.width) + "x" + std::to_string(largest.height));
    }
}

} // namespace

Image upload(const Gpu& gpu, const readers::Texture& texture) {
    check_support(gpu, texture);
    const auto swizzle = [&](size_t channel) { return static_cast<VkComponentSwizzle>(texture.swizzle[channel]); };
    Image image(gpu, {.format = static_cast<VkFormat>(texture.vk_format),
                      .size = {texture.levels[0].width, texture.levels[0].height},
                      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                      .levels = count_of(texture.levels),
                      .swizzle = {swizzle(0), swizzle(1), swizzle(2), swizzle(3)},
                      .is_cube = texture.faces == 6});

    std::vector<Buffer> staging;
    gpu.run([&](VkCommandBuffer commands) {
        constexpr VkImageLayout for_copy = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        transition(commands, image.get(), VK_IMAGE_LAYOUT_UNDEFINED, for_copy);
        for (uint32_t i = 0; i < texture.levels.size(); ++i) {
            const readers::Texture::Level& level = texture.levels[i];
            const Buffer& buffer = staging.emplace_back(gpu, level.size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
            if (const auto unpacked = readers::unpack_level(texture, i, buffer.bytes()); !unpacked) {
                throw std::runtime_error(unpacked.error().message);
            }
            const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, i, 0, texture.faces},
                                        .imageExtent = {level.width, level.height, 1}};
            vkCmdCopyBufferToImage(commands, buffer.get(), image.get(), for_copy, 1, &all);
        }
        transition(commands, image.get(), for_copy, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    });
    return image;
}

Image upload_white(const Gpu& gpu) {
    const uint32_t texel = 0xFFFFFFFF;
    return upload(gpu, readers::Texture{.vk_format = VK_FORMAT_R8G8B8A8_UNORM,
                                        .levels = {{.size = 4, .stored = std::as_bytes(std::span(&texel, 1))}}});
}

std::vector<GpuPrimitive> upload(const Gpu& gpu, const readers::Mesh& mesh) {
    std::vector<GpuPrimitive> primitives;
    for (const readers::Mesh::Primitive& primitive : mesh.primitives) {
        primitives.push_back({upload_bytes(gpu, primitive.indices.bytes, VK_BUFFER_USAGE_INDEX_BUFFER_BIT)});
        for (const auto& [name, attribute] : primitive.attributes) {
            primitives.back().attributes.emplace(name,
                                                 upload_bytes(gpu, attribute.bytes, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT));
        }
    }
    return primitives;
}
