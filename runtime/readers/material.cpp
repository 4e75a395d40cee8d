#include <assetninja/readers/material.hpp>

#include "binary_product.hpp"

#include <utility>

namespace assetninja::readers {
namespace {

using formats::PropertyKind;
using Property = MaterialLayout::Property;

const Property* find_property(const MaterialLayout& layout, std::string_view name) {
    const auto found = std::ranges::find(layout.properties, name, &Property::name);
    return found != layout.properties.end() ? &*found : nullptr;
}

} // namespace

Read<Material> read_material(ByteView bytes) {
    return read_binary<Material>(bytes);
}

Read<MaterialType> read_material_type(ByteView bytes) {
    return read_binary<MaterialType>(bytes);
}

Read<MaterialLayout> read_material_layout(ByteView bytes) {
    const auto is_possible = [](const Property& property) {
        return property.kind <= PropertyKind::texture && property.components >= 1 && property.components <= 4;
    };
    Read<MaterialLayout> layout = read_binary<MaterialLayout>(bytes);
    if (layout && !std::ranges::all_of(layout->properties, is_possible)) {
        return ReadError{"a property has an unknown type"};
    }
    return layout;
}

ByteView find_constant(const MaterialType& values, const MaterialLayout& layout, std::string_view name) {
    const Property* property = find_property(layout, name);
    if (property == nullptr || property->kind == PropertyKind::texture) {
        return {};
    }
    return slice(values.constants, property->offset, std::uint64_t{property->components} * 4).value_or(ByteView());
}

std::span<std::byte> find_constant(MaterialType& values, const MaterialLayout& layout, std::string_view name) {
    const ByteView bytes = find_constant(std::as_const(values), layout, name);
    return {const_cast<std::byte*>(bytes.data()), bytes.size()};
}

const MaterialType::Texture* find_texture(const MaterialType& values, const MaterialLayout& layout,
                                          std::string_view name) {
    const Property* property = find_property(layout, name);
    const bool is_texture = property != nullptr && property->kind == PropertyKind::texture;
    return is_texture && property->offset < values.textures.size() ? &values.textures[property->offset] : nullptr;
}

} // namespace assetninja::readers
