#include "stage.hpp"

namespace {

/// Puts `name` before the message of whatever `work` throws.
void blame(const std::string& name, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(name + ": " + error.what());
    }
}

/// Materials whose shaders are the very same assets share a program.
std::vector<const void*> key_of(const Snapshot::Material& material) {
    std::vector<const void*> key;
    for (const Snapshot::Shader& shader : material.shaders) {
        key.insert(key.end(), {shader.code.get(), shader.reflection.get()});
    }
    return key;
}

} // namespace

Stage::Stage(const Gpu& gpu, Snapshot snapshot, const Stage* previous)
    : gpu_(gpu), snapshot_(std::move(snapshot)), white_(upload_white(gpu)) {
    for (const auto& [source, material] : snapshot_.materials) {
        add_material(source, material, previous);
    }
    for (const Snapshot::Instance& instance : snapshot_.instances) {
        add_instance(instance, previous);
    }
    blame(sky_material, [&] { sky_ = programs_.at(key_of(snapshot_.materials.at(sky_material))).pipeline_for({}); });
}

template <class Uploaded, class Asset>
const Uploaded& Stage::share_or_upload(const Asset& asset, const Stage* previous) {
    std::shared_ptr<const void>& uploaded = uploaded_[&asset];
    if (previous != nullptr && previous->uploaded_.contains(&asset)) {
        uploaded = previous->uploaded_.at(&asset);
    } else if (!uploaded) {
        uploaded = std::make_shared<Uploaded>(upload(gpu_, asset));
        ++uploads_;
    }
    return *static_cast<const Uploaded*>(uploaded.get());
}

void Stage::add_material(const std::string& source, const Snapshot::Material& material, const Stage* previous) {
    std::vector<const Image*> images(material.textures.size(), &white_);
    for (size_t i = 0; i < images.size(); ++i) {
        if (const Locked<readers::TextureAsset>& texture = material.textures[i]) {
            blame(material.values.textures[i].source, [&] { images[i] = &share_or_upload<Image>(*texture, previous); });
        }
    }
    blame(material.type, [&] {
        const Program& program = programs_.try_emplace(key_of(material), gpu_, material.shaders).first->second;
        materials_.try_emplace(source, gpu_, program, material.values, images, white_);
    });
}

void Stage::add_instance(const Snapshot::Instance& instance, const Stage* previous) {
    const readers::MeshAsset& mesh = *instance.mesh;
    const auto& buffers = share_or_upload<std::vector<GpuPrimitive>>(mesh, previous);
    for (size_t i = 0; i < mesh.primitives.size(); ++i) {
        const readers::Mesh::Primitive& primitive = mesh.primitives[i];
        if (primitive.topology != readers::Topology::triangles) {
            continue;
        }
        const std::string source = material_source(mesh, primitive);
        Program& program = programs_.at(key_of(snapshot_.materials.at(source)));
        Draw draw{.material = &materials_.at(source),
                  .world = &instance.world,
                  .indices = &primitive.indices,
                  .index_buffer = buffers[i].indices.get()};
        blame(source, [&] { draw.pipeline = program.pipeline_for(primitive.attributes); });
        for (const std::string& name : program.attribute_names()) {
            draw.vertex_buffers.push_back(buffers[i].attributes.at(name).get());
        }
        draws_.push_back(std::move(draw));
        camera_.include(primitive, instance.world);
    }
}

void Stage::draw(const Canvas& canvas, float angle) const {
    const Camera::View view =
        camera_.view(angle, static_cast<float>(canvas.size().width) / static_cast<float>(canvas.size().height));
    for (const auto& [source, material] : materials_) {
        material.set({"view_projection", "mat4", std::as_bytes(std::span(view.view_projection))});
        material.set({"eye", "vec3", std::as_bytes(std::span(view.eye))});
    }
    canvas.draw([&](VkCommandBuffer commands) {
        for (const Draw& draw : draws_) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, draw.pipeline);
            draw.material->bind(commands, {"model", "mat4", std::as_bytes(std::span(*draw.world))});
            for (uint32_t i = 0; i < draw.vertex_buffers.size(); ++i) {
                const VkDeviceSize offset = 0;
                vkCmdBindVertexBuffers(commands, i, 1, &draw.vertex_buffers[i], &offset);
            }
            const bool is_short = draw.indices->component == readers::Component::uint16;
            vkCmdBindIndexBuffer(commands, draw.index_buffer, 0,
                                 is_short ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
            vkCmdDrawIndexed(commands, draw.indices->count, 1, 0, 0, 0);
        }
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, sky_);
        materials_.at(sky_material).bind(commands, {});
        vkCmdDraw(commands, 3, 1, 0, 0);
    });
}
