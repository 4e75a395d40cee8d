#include "tests/readers/inspect.hpp"

#include <assetninja/readers/atlas.hpp>
#include <assetninja/readers/material.hpp>
#include <assetninja/readers/mesh.hpp>
#include <assetninja/readers/scene.hpp>
#include <assetninja/readers/shader.hpp>
#include <assetninja/readers/sound.hpp>
#include <assetninja/readers/texture.hpp>

namespace {

using namespace assetninja::readers;
using assetninja::detail::require;

class Inspector {
public:
    explicit Inspector(ByteView file) : file_(file) {}

    template <class Value>
    int accepts(Read<Value> (*read)(ByteView)) const {
        const Read<Value> result = read(file_);
        if (!result) {
            require(!result.error().message.empty(), "an error has no message");
            return 0;
        }
        use(*result);
        return 1;
    }

private:
    static void check_inside(ByteView view, ByteView whole) {
        require(view.data() >= whole.data() && view.size() <= whole.size() &&
                    view.data() + view.size() <= whole.data() + whole.size(),
                "a view leaves the bytes");
    }

    void use(ByteView view) const { check_inside(view, file_); }

    void use(const Texture& texture) const {
        require(!texture.levels.empty(), "a texture has no level");
        for (size_t i = 0; i < texture.levels.size(); ++i) {
            const Texture::Level& level = texture.levels[i];
            use(level.stored);
            const double blocks = double{1} * level.width / texture.block.width * level.height / texture.block.height *
                                  level.depth * texture.layers * texture.faces;
            require(blocks * texture.block.size <= static_cast<double>(level.size) + 0.5, "a level is too small");
            std::vector<std::byte> texels(std::min<size_t>(level.size, 1 << 20));
            (void)unpack_level(texture, i, texels);
        }
    }

    void use(const Accessor& accessor) const {
        check_inside(accessor.bytes, accessor.unpacked ? *accessor.unpacked : file_);
        require(accessor.bytes.size() == uint64_t{accessor.count} * accessor.stride &&
                    accessor.width * size_of(accessor.component) <= accessor.stride,
                "an accessor lacks bytes");
        accessor.value(accessor.count - 1, accessor.width - 1);
        accessor.vk_format();
    }

    void use(const Attributes& attributes, uint32_t count) const {
        for (const auto& [name, accessor] : attributes) {
            use(accessor);
            require(accessor.count == count, "attributes differ in length");
        }
    }

    void use(const Mesh& mesh) const {
        use(std::as_bytes(std::span(mesh.json)));
        for (const Mesh::Primitive& primitive : mesh.primitives) {
            const uint32_t vertices = primitive.attributes.at("POSITION").count;
            use(primitive.attributes, vertices);
            for (const Attributes& target : primitive.morph_targets) {
                use(target, vertices);
            }
            use(primitive.indices);
            for (uint32_t i = 0; i < primitive.indices.count; ++i) {
                require(primitive.indices.value(i) < vertices, "an index is past the vertices");
            }
            require(!primitive.material || *primitive.material < mesh.materials.size(), "a slot is past the last");
        }
    }

    void use(const Scene& scene) const {
        for (const Scene::Node& node : scene.nodes) {
            use(node.instances, node.instances.empty() ? 0 : node.instances.begin()->second.count);
            size_t depth = 0;
            for (auto above = node.parent; above; above = scene.nodes.at(*above).parent) {
                require(++depth < scene.nodes.size(), "nodes form a cycle");
            }
        }
        for (const PlacedMesh& placed : place_meshes(scene)) {
            require(scene.nodes.at(placed.node).mesh == placed.mesh, "a mesh is on the wrong node");
        }
    }

    void use(const Skin& skin) const {
        if (skin.inverse_bind_matrices) {
            use(*skin.inverse_bind_matrices);
        }
    }

    void use(const Animation& animation) const {
        for (const Animation::Channel& channel : animation.channels) {
            use(channel.times);
            use(channel.values);
            require(channel.values.count >= channel.times.count, "a time has no value");
        }
    }

    void use(const Sound& sound) const {
        require(sound.rate > 0 && sound.channels > 0, "a sound has no format");
        if (sound.codec == SoundCodec::pcm) {
            use(sound.samples);
            require(sound.samples.size() == sound.frames * sound.channels * 2, "a sound lacks samples");
        }
        for (const SoundLoop& loop : sound.loops) {
            require(loop.start < loop.end && loop.end <= sound.frames, "a loop leaves the sound");
        }
        for (const SoundCue& cue : sound.cues) {
            require(cue.position + cue.length <= sound.frames, "a cue leaves the sound");
        }
    }

    void use(const ShaderCode& code) const { use(std::as_bytes(code.words)); }
    void use(const ModelMaterial& material) const { use(std::as_bytes(std::span(material.json))); }

    static void use(const Atlas& atlas) {
        for (const Atlas::Sprite& sprite : atlas.sprites) {
            require(sprite.x + sprite.width <= atlas.pages.at(sprite.page).width, "a sprite is past its page");
            require(atlas.find(sprite.name) != nullptr, "a sprite cannot be found by its name");
        }
    }

    static MaterialType small_type() { return {.constants = std::vector<std::byte>(20), .textures = {{}, {}}}; }

    static void use(const MaterialLayout& layout) {
        MaterialType type = small_type();
        for (const MaterialLayout::Property& property : layout.properties) {
            std::ranges::fill(find_constant(type, layout, property.name), std::byte{1});
            const MaterialType::Texture* texture = find_texture(type, layout, property.name);
            require(texture == nullptr || texture <= &type.textures.back(), "a texture is past the last");
        }
    }

    static void use(const Material& material) { resolve(small_type(), material); }

    // These have neither views nor indices.
    static void use(const MaterialType& /*type*/) {}
    static void use(const ShaderReflection& /*reflection*/) {}

    ByteView file_;
};

} // namespace

int inspect(std::string_view bytes) {
    const ByteView given = std::as_bytes(std::span(bytes));
    const std::vector<std::byte> aligned(given.begin(), given.end());
    const Inspector file(aligned);
    return file.accepts(read_texture) + file.accepts(read_shader_code) + file.accepts(read_shader_reflection) +
           file.accepts(read_material) + file.accepts(read_material_type) + file.accepts(read_material_layout) +
           file.accepts(read_mesh) + file.accepts(read_model_material) + file.accepts(read_scene) +
           file.accepts(read_skin) + file.accepts(read_animation) + file.accepts(read_sound) + file.accepts(read_atlas);
}
