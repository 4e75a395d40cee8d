#include "memory.hpp"

#include <cstring>

namespace {

Owned<VkDeviceMemory> allocate(const Gpu& gpu, const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical(), &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
        if ((needs.memoryTypeBits >> i & 1) != 0 && (memory.memoryTypes[i].propertyFlags & flags) == flags) {
            return gpu.create(
                vkAllocateMemory, vkFreeMemory,
                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = i});
        }
    }
    throw std::runtime_error("the device has no suitable memory");
}

} // namespace

Buffer::Buffer(const Gpu& gpu, size_t size, VkBufferUsageFlags usage)
    : buffer_(gpu.create(vkCreateBuffer, vkDestroyBuffer,
                         {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage})) {
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(gpu.device(), get(), &needs);
    memory_ = allocate(gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(gpu.device(), get(), memory_.get(), 0), "bind memory");
    void* mapped = nullptr;
    check(vkMapMemory(gpu.device(), memory_.get(), 0, size, 0, &mapped), "map memory");
    bytes_ = {static_cast<std::byte*>(std::memset(mapped, 0, size)), size};
}

Image::Image(const Gpu& gpu, const Shape& shape)
    : image_(gpu.create(vkCreateImage, vkDestroyImage,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                         .flags = shape.is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : VkImageCreateFlags{},
                         .imageType = VK_IMAGE_TYPE_2D,
                         .format = shape.format,
                         .extent = {shape.size.width, shape.size.height, 1},
                         .mipLevels = shape.levels,
                         .arrayLayers = shape.is_cube ? 6U : 1U,
                         .samples = shape.samples,
                         .usage = shape.usage})),
      is_cube_(shape.is_cube) {
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(gpu.device(), get(), &needs);
    memory_ = allocate(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(gpu.device(), get(), memory_.get(), 0), "bind memory");
    view_ = gpu.create(vkCreateImageView, vkDestroyImageView,
                       {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                        .image = get(),
                        .viewType = is_cube_ ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
                        .format = shape.format,
                        .components = shape.swizzle,
                        .subresourceRange = {shape.aspect, 0, shape.levels, 0, VK_REMAINING_ARRAY_LAYERS}});
}

void transition(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to,
                VkImageAspectFlags aspect) {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}
