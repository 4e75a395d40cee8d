#include "program.hpp"

#include "canvas.hpp"

#include <algorithm>
#include <cctype>

namespace {

/// Two stages may each declare a part of one block.
void merge(Program::Block& all, const Program::Block& part) {
    all.size = std::max(all.size, part.size);
    all.members.insert(all.members.end(), part.members.begin(), part.members.end());
}

VkFormat vertex_format(const Gpu& gpu, readers::Accessor attribute, const std::string& type) {
    // Many devices read no three numbers of 8 or 16 bits. The model builder pads those to four.
    if (attribute.width == 3 && attribute.stride == 4 * size_of(attribute.component) && !type.ends_with('4')) {
        attribute.width = 4;
    }
    const auto format = static_cast<VkFormat>(attribute.vk_format(type.starts_with('u') || type.starts_with('i')));
    return (gpu.properties_of(format).bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) != 0 ? format
                                                                                                 : VK_FORMAT_UNDEFINED;
}

} // namespace

Program::Program(const Gpu& gpu, const std::vector<Snapshot::Shader>& shaders) : gpu_(gpu) {
    for (const Snapshot::Shader& shader : shaders) {
        add_shader(shader);
    }
    if (stages_.size() != 2 ||
        (stages_[0].kind | stages_[1].kind) != (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)) {
        throw std::runtime_error("the viewer takes one vertex and one fragment shader");
    }
    make_layout();
}

void Program::add_shader(const Snapshot::Shader& shader) {
    const readers::ShaderReflection& reflection = *shader.reflection;
    auto code = gpu_.create(vkCreateShaderModule, vkDestroyShaderModule,
                            {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                             .codeSize = shader.code->words.size_bytes(),
                             .pCode = shader.code->words.data()});
    stages_.push_back(
        {std::move(code), static_cast<VkShaderStageFlagBits>(reflection.vk_stage), reflection.entry_point});
    if (reflection.vk_stage == VK_SHADER_STAGE_VERTEX_BIT) {
        inputs_ = reflection.inputs;
    }
    for (const Resource& resource : reflection.resources) {
        const auto [known, is_new] = resources_.try_emplace({resource.set, resource.binding}, resource);
        const bool is_texture =
            resource.kind == "combined_image_sampler" && (resource.view == "2d" || resource.view == "cube");
        if ((!is_texture && resource.kind != "uniform_buffer") || !resource.array.empty() ||
            known->second.kind != resource.kind) {
            throw std::runtime_error("'" + resource.name +
                                     "' is no uniform block, sampler2D or samplerCube with its own binding");
        }
        if (!is_new) {
            merge(known->second, resource);
        }
    }
    merge(push_constants_, reflection.push_constants.value_or(Block()));
}

void Program::make_layout() {
    VkPhysicalDeviceProperties device{};
    vkGetPhysicalDeviceProperties(gpu_.physical(), &device);
    const uint32_t set_count = resources_.empty() ? 0 : resources_.rbegin()->second.set + 1;
    if (set_count > device.limits.maxBoundDescriptorSets || push_constants_.size > device.limits.maxPushConstantsSize) {
        throw std::runtime_error("the device has too few descriptor sets or push constants");
    }
    std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets(set_count);
    for (const auto& [place, resource] : resources_) {
        sets.at(resource.set)
            .push_back({resource.binding, static_cast<VkDescriptorType>(resource.vk_descriptor_type), 1, stages});
    }
    for (const auto& bindings : sets) {
        set_layouts_.push_back(gpu_.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                           {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = count_of(bindings),
                                            .pBindings = bindings.data()}));
    }
    const VkPushConstantRange pushed{stages, 0, push_constants_.size};
    layout_ = gpu_.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = set_count,
                           .pSetLayouts = set_layouts().data(),
                           .pushConstantRangeCount = pushed.size != 0 ? 1U : 0U,
                           .pPushConstantRanges = &pushed});
}

std::vector<VkDescriptorSetLayout> Program::set_layouts() const {
    std::vector<VkDescriptorSetLayout> handles(set_layouts_.size());
    std::ranges::transform(set_layouts_, handles.begin(), [](const auto& layout) { return layout.get(); });
    return handles;
}

std::vector<std::string> Program::attribute_names() const {
    std::vector<std::string> names;
    for (const auto& input : inputs_) {
        for (char& letter : names.emplace_back(input.name)) {
            letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        }
    }
    return names;
}

VkPipeline Program::pipeline_for(const readers::Attributes& attributes) {
    VertexFormats formats;
    for (const std::string& name : attribute_names()) {
        const auto found = attributes.find(name);
        if (found == attributes.end()) {
            throw std::runtime_error("the vertex shader takes " + name + ", which a mesh lacks");
        }
        formats.emplace_back(vertex_format(gpu_, found->second, inputs_[formats.size()].type), found->second.stride);
        if (formats.back().first == VK_FORMAT_UNDEFINED) {
            throw std::runtime_error("the device cannot read " + name + " as a mesh has it");
        }
    }
    Owned<VkPipeline>& pipeline = pipelines_[formats];
    if (!pipeline) {
        pipeline = make_pipeline(formats);
    }
    return pipeline.get();
}

Owned<VkPipeline> Program::make_pipeline(const VertexFormats& formats) const {
    std::vector<VkPipelineShaderStageCreateInfo> shaders;
    shaders.reserve(stages_.size());
    for (const Stage& stage : stages_) {
        shaders.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                           .stage = stage.kind,
                           .module = stage.code.get(),
                           .pName = stage.entry_point.c_str()});
    }
    std::vector<VkVertexInputBindingDescription> buffers;
    std::vector<VkVertexInputAttributeDescription> attributes;
    for (uint32_t i = 0; i < formats.size(); ++i) {
        buffers.push_back({.binding = i, .stride = formats[i].second});
        attributes.push_back({.location = inputs_[i].location, .binding = i, .format = formats[i].first});
    }
    return make_opaque_pipeline(gpu_, layout(), shaders,
                                {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                 .vertexBindingDescriptionCount = count_of(buffers),
                                 .pVertexBindingDescriptions = buffers.data(),
                                 .vertexAttributeDescriptionCount = count_of(attributes),
                                 .pVertexAttributeDescriptions = attributes.data()});
}
