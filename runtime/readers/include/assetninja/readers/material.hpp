// Reads the material builder's products. They are small, so the results keep no view of the bytes.
#pragma once

#include <assetninja/formats/material.hpp>
#include <assetninja/readers/read.hpp>

namespace assetninja::readers {

using formats::Material;
using formats::MaterialLayout;
using formats::MaterialType;

Read<Material> read_material(ByteView bytes);
Read<MaterialType> read_material_type(ByteView bytes);
Read<MaterialLayout> read_material_layout(ByteView bytes);

/// A property's bytes in `values`, which is a type or what `formats::resolve` made of one. Empty if the layout has no
/// such property, if it is a texture, or if it lies outside `values`.
std::span<std::byte> find_constant(MaterialType& values, const MaterialLayout& layout, std::string_view name);
ByteView find_constant(const MaterialType& values, const MaterialLayout& layout, std::string_view name);

/// Likewise for a texture, or null.
const MaterialType::Texture* find_texture(const MaterialType& values, const MaterialLayout& layout,
                                          std::string_view name);

} // namespace assetninja::readers
