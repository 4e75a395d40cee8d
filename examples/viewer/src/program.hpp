// A material type's shaders, with the layouts and pipelines that their reflections call for.
#pragma once

#include "gpu.hpp"
#include "subject.hpp"

class Program {
public:
    using Block = readers::ShaderReflection::Block;
    using Resource = readers::ShaderReflection::Resource;
    using Binding = std::pair<uint32_t, uint32_t>; ///< The set, and the binding in it.

    static constexpr VkShaderStageFlags stages = VK_SHADER_STAGE_ALL_GRAPHICS;

    Program(const Gpu& gpu, const std::vector<Snapshot::Shader>& shaders);

    // What all the stages together declare.
    const std::map<Binding, Resource>& resources() const { return resources_; }
    const Block& push_constants() const { return push_constants_; }

    /// The attribute for each vertex buffer. The input "texcoord_0" takes TEXCOORD_0.
    std::vector<std::string> attribute_names() const;

    std::vector<VkDescriptorSetLayout> set_layouts() const;
    VkPipelineLayout layout() const { return layout_.get(); }

    /// Primitives whose attributes have the same formats share one.
    VkPipeline pipeline_for(const readers::Attributes& attributes);

private:
    struct Stage {
        Owned<VkShaderModule> code;
        VkShaderStageFlagBits kind;
        std::string entry_point;
    };

    using VertexFormats = std::vector<std::pair<VkFormat, uint32_t>>; ///< With their strides.

    void add_shader(const Snapshot::Shader& shader);
    void make_layout();
    Owned<VkPipeline> make_pipeline(const VertexFormats& formats) const;

    const Gpu& gpu_;
    std::vector<Stage> stages_;
    std::vector<readers::ShaderReflection::Variable> inputs_;
    std::map<Binding, Resource> resources_;
    Block push_constants_;
    std::vector<Owned<VkDescriptorSetLayout>> set_layouts_;
    Owned<VkPipelineLayout> layout_;
    std::map<VertexFormats, Owned<VkPipeline>> pipelines_;
};
