// Copies textures and meshes to the GPU.
#pragma once

#include "memory.hpp"

#include <assetninja/readers/mesh.hpp>
#include <assetninja/readers/texture.hpp>

namespace readers = assetninja::readers;

Image upload(const Gpu& gpu, const readers::Texture& texture);

/// For a material that leaves a texture out.
Image upload_white(const Gpu& gpu);

struct GpuPrimitive {
    Buffer indices;
    std::map<std::string, Buffer> attributes;
};

std::vector<GpuPrimitive> upload(const Gpu& gpu, const readers::Mesh& mesh);
