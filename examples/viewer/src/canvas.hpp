// The images that a frame is drawn into.
#pragma once

#include "memory.hpp"

#include <string>

class Canvas {
public:
    // Every device has these.
    static constexpr VkFormat color_format = VK_FORMAT_R8G8B8A8_SRGB;
    static constexpr VkFormat depth_format = VK_FORMAT_D16_UNORM;
    static constexpr VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_4_BIT;

    Canvas(const Gpu& gpu, VkExtent2D size);

    VkExtent2D size() const { return size_; }

    /// Clears it, and runs the commands that `record` records.
    void draw(const std::function<void(VkCommandBuffer)>& record) const;

    /// The last frame, ready to be copied from.
    VkImage picture() const { return picture_.get(); }

    /// Replaces the file in one step.
    void save_png(const std::string& path) const;

private:
    const Gpu* gpu_;
    VkExtent2D size_;
    Image color_;
    Image depth_;
    Image picture_;
};

/// Draws both sides of triangles onto a canvas, with a depth test and without blending.
Owned<VkPipeline> make_opaque_pipeline(const Gpu& gpu, VkPipelineLayout layout,
                                       std::span<const VkPipelineShaderStageCreateInfo> shaders,
                                       const VkPipelineVertexInputStateCreateInfo& vertices);
