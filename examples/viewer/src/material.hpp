// A material on the GPU: descriptor sets with its uniform blocks and textures.
#pragma once

#include "memory.hpp"
#include "program.hpp"

/// What the viewer offers to shaders. It goes into each member of a block that has the name and the type.
struct Uniform {
    std::string_view name;
    std::string_view type;
    readers::ByteView value;
};

class GpuMaterial {
public:
    /// `textures` has an image for each of the values'. Any other sampler gets `white`.
    GpuMaterial(const Gpu& gpu, const Program& program, const readers::MaterialType& values,
                const std::vector<const Image*>& textures, const Image& white);

    /// For the whole of the next frame.
    void set(const Uniform& uniform) const;

    /// Binds it, and pushes `uniform` for one draw.
    void bind(VkCommandBuffer commands, const Uniform& uniform) const;

private:
    void allocate_sets(const Gpu& gpu);

    const Program& program_;
    std::map<Program::Binding, Buffer> blocks_;
    Owned<VkSampler> sampler_;
    Owned<VkDescriptorPool> pool_;
    std::vector<VkDescriptorSet> sets_;
};
