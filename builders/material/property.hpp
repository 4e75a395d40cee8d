// The types of properties, and how their values are packed.
#pragma once

#include "builders/material/document.hpp"

#include <assetninja/formats/material.hpp>

namespace assetninja::material {

using Property = formats::MaterialLayout::Property;

/// A property of the type that `type` names, such as "vec3". Its offset is still to be set.
Property declare_property(const std::string& name, const Value& type);

/// The type that a shader's reflection gives for such a property.
std::string shader_type_of(const Property& property);

/// Checks `value` against the property, and adds it to `material`.
void pack(const Property& property, const Located& value, formats::Material& material);

/// Adds the textures in `material` as product dependencies of the job's first product.
void depend_on_textures(sdk::ProcessJob& request, const formats::Material& material);

/// Tells the texture builder what a texture is for. It goes by the property's name and not by a key in the type, since
/// a material that read its type would be rebuilt by every edit to it.
void hint_at_texture(sdk::CreateJobs& request, const std::string& name, const Located& value);

} // namespace assetninja::material
