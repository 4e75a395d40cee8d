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
void pack(sdk::Request& request, const Property& property, const Located& value, formats::Material& material);

/// Adds the textures in `material` as product dependencies of the job's first product.
void depend_on_textures(sdk::ProcessJob& request, const formats::Material& material);

/// If `value` is a texture, this makes `job` fail without it, and tells the texture builder what it is for. It goes by
/// the value and the property's name and not by the type, since a material that read its type would be rebuilt by every
/// edit to it.
void declare_texture(sdk::CreateJobs& request, const std::string& name, const Located& value, sdk::Job& job);

} // namespace assetninja::material
