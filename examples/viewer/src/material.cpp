#include "material.hpp"

#include <algorithm>

namespace {

void fill(const Program::Block& block, std::span<std::byte> bytes, const Uniform& uniform) {
    for (const auto& member : block.members) {
        if (member.name == uniform.name && member.type == uniform.type &&
            member.offset + uniform.value.size() <= bytes.size()) {
            std::ranges::copy(uniform.value, &bytes[member.offset]);
        }
    }
}

} // namespace

GpuMaterial::GpuMaterial(const Gpu& gpu, const Program& program, const readers::MaterialType& values,
                         const std::vector<const Image*>& textures, const Image& white)
    : program_(program), sampler_(gpu.create(vkCreateSampler, vkDestroySampler,
                                             {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                              .magFilter = VK_FILTER_LINEAR,
                                              .minFilter = VK_FILTER_LINEAR,
                                              .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                              .maxLod = VK_LOD_CLAMP_NONE})) {
    allocate_sets(gpu);
    std::map<Program::Binding, const Image*> images;
    for (size_t i = 0; i < textures.size(); ++i) {
        images[{values.textures[i].set, values.textures[i].binding}] = textures[i];
    }

    for (const auto& [place, resource] : program.resources()) {
        const Image& texture = images.contains(place) ? *images[place] : white;
        if (texture.is_cube() != (resource.view == "cube")) {
            throw std::runtime_error("'" + resource.name + "' takes " + (texture.is_cube() ? "no" : "a") + " cube map");
        }
        const VkDescriptorImageInfo image{sampler_.get(), texture.view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        VkDescriptorBufferInfo buffer{.range = VK_WHOLE_SIZE};
        if (resource.vk_descriptor_type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
            const size_t size = std::max<size_t>(resource.size, values.constants.size());
            const Buffer& block =
                blocks_.try_emplace(place, gpu, size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT).first->second;
            buffer.buffer = block.get();
            if (place == Program::Binding(values.set, values.binding)) {
                std::ranges::copy(values.constants, block.bytes().begin());
            }
        }
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = sets_[resource.set],
                                         .dstBinding = resource.binding,
                                         .descriptorCount = 1,
                                         .descriptorType = static_cast<VkDescriptorType>(resource.vk_descriptor_type),
                                         .pImageInfo = &image,
                                         .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(gpu.device(), 1, &write, 0, nullptr);
    }
}

void GpuMaterial::allocate_sets(const Gpu& gpu) {
    const std::vector<VkDescriptorSetLayout> layouts = program_.set_layouts();
    if (layouts.empty()) {
        return;
    }
    std::vector<VkDescriptorPoolSize> sizes;
    for (const auto& [place, resource] : program_.resources()) {
        sizes.push_back({static_cast<VkDescriptorType>(resource.vk_descriptor_type), 1});
    }
    pool_ = gpu.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                       {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                        .maxSets = count_of(layouts),
                        .poolSizeCount = count_of(sizes),
                        .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool_.get(),
                                           .descriptorSetCount = count_of(layouts),
                                           .pSetLayouts = layouts.data()};
    sets_.resize(layouts.size());
    check(vkAllocateDescriptorSets(gpu.device(), &info, sets_.data()), "allocate descriptor sets");
}

void GpuMaterial::set(const Uniform& uniform) const {
    for (const auto& [place, buffer] : blocks_) {
        fill(program_.resources().at(place), buffer.bytes(), uniform);
    }
}

void GpuMaterial::bind(VkCommandBuffer commands, const Uniform& uniform) const {
    if (!sets_.empty()) {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, program_.layout(), 0, count_of(sets_),
                                sets_.data(), 0, nullptr);
    }
    std::vector<std::byte> pushed(program_.push_constants().size);
    if (!pushed.empty()) {
        fill(program_.push_constants(), pushed, uniform);
        vkCmdPushConstants(commands, program_.layout(), Program::stages, 0, count_of(pushed), pushed.data());
    }
}
