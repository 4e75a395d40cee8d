// A snapshot on the GPU, ready to draw. A reload makes a new one, so a frame never mixes two builds.
#pragma once

#include "camera.hpp"
#include "canvas.hpp"
#include "material.hpp"
#include "upload.hpp"

class Stage {
public:
    /// It shares the meshes and textures that `previous` has already, which may be drawn meanwhile, or be null.
    Stage(const Gpu& gpu, Snapshot snapshot, const Stage* previous);

    /// How many meshes and textures it did not share.
    int uploads() const { return uploads_; }

    void draw(const Canvas& canvas, float angle) const;

private:
    struct Draw {
        VkPipeline pipeline;
        const GpuMaterial* material;
        const readers::Matrix* world;
        const readers::Accessor* indices;
        VkBuffer index_buffer;
        std::vector<VkBuffer> vertex_buffers;
    };

    template <class Uploaded, class Asset>
    const Uploaded& share_or_upload(const Asset& asset, const Stage* previous);

    void add_material(const std::string& source, const Snapshot::Material& material, const Stage* previous);
    void add_instance(const Snapshot::Instance& instance, const Stage* previous);

    const Gpu& gpu_;
    Snapshot snapshot_;
    Image white_;

    /// By the address of the asset, which is its own for as long as `snapshot_` has it locked.
    std::map<const void*, std::shared_ptr<const void>> uploaded_;
    int uploads_ = 0;

    std::map<std::vector<const void*>, Program> programs_;
    std::map<std::string, GpuMaterial> materials_; ///< By source.
    std::vector<Draw> draws_;
    VkPipeline sky_ = VK_NULL_HANDLE;
    Camera camera_;
};
