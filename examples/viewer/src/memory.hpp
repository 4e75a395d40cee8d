// Buffers and images, each with memory of its own.
#pragma once

#include "gpu.hpp"

#include <span>

/// It lies in memory that the CPU can write, and starts as zeros.
class Buffer {
public:
    Buffer(const Gpu& gpu, size_t size, VkBufferUsageFlags usage);

    VkBuffer get() const { return buffer_.get(); }
    std::span<std::byte> bytes() const { return bytes_; }

private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    std::span<std::byte> bytes_;
};

class Image {
public:
    struct Shape {
        VkFormat format = VK_FORMAT_UNDEFINED;
        VkExtent2D size{};
        VkImageUsageFlags usage = 0;
        VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
        VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
        uint32_t levels = 1;
        VkComponentMapping swizzle{};
        bool is_cube = false;
    };

    Image(const Gpu& gpu, const Shape& shape);

    VkImage get() const { return image_.get(); }
    VkImageView view() const { return view_.get(); }
    bool is_cube() const { return is_cube_; }

private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
    bool is_cube_;
};

/// Changes an image's layout, after all earlier commands and before all later ones.
void transition(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to,
                VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT);
