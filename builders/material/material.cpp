#include "builders/material/material.hpp"

#include "builders/material/property.hpp"

namespace assetninja::material {
namespace {

using formats::Material;
using formats::MaterialLayout;

constexpr size_t max_parents = 100;
constexpr size_t max_errors = 20; // each parses its file again for the line

/// A material together with all that it inherits.
struct Flattened {
    std::string type;
    std::map<std::string, Located> values;
};

std::string reference_to(std::string_view extension, const Located& value) {
    std::string source = value.reference();
    if (art::extension_of(source) != extension) {
        value.value.fail("'" + source + "' is not a " + std::string(extension) + " file");
    }
    return source;
}

/// `chain` leads from the material being built to the one to read, which is its last element.
Flattened flatten(sdk::Request& request, std::vector<std::string> chain) {
    const std::string source = chain.back();
    const Value document = read_document(request, source, {"parent", "type", "values"});
    Flattened material;
    if (const auto value = document.find("parent")) {
        const std::string parent = reference_to(".material", {*value, source});
        if (std::ranges::find(chain, parent) != chain.end()) {
            std::string loop;
            for (const std::string& link : chain) {
                loop.append(link).append(" -> ");
            }
            value->fail("a material cannot inherit from itself" + note(loop + parent));
        }
        if (chain.size() > max_parents) {
            value->fail("a material cannot have more than " + std::to_string(max_parents) + " ancestors");
        }
        if (!request.find(parent)) {
            value->fail("cannot find the parent '" + parent + "'" +
                        note("a path counts from the source folder, or from this file if it starts with './'"));
        }
        chain.push_back(parent);
        material = flatten(request, std::move(chain));
    }
    if (material.type.empty() || document.find("type")) {
        const std::string type = reference_to(".materialtype", {document.at("type"), source});
        if (!material.type.empty() && material.type != type) {
            document.at("type").fail("the type is '" + type + "', but that of the parent is '" + material.type + "'");
        }
        material.type = type;
    }
    if (const auto values = document.find("values")) {
        for (const auto& [name, value] : values->members()) {
            material.values.insert_or_assign(name, Located{value, source});
        }
    }
    return material;
}

const Property& find_property(const MaterialLayout& layout, const std::string& type, const std::string& name,
                              const Value& value) {
    const auto found = std::ranges::find(layout.properties, name, &Property::name);
    if (found == layout.properties.end()) {
        std::vector<std::string> names(layout.properties.size());
        std::ranges::transform(layout.properties, names.begin(), &Property::name);
        value.fail("'" + type + "' has no property '" + name + "'" + spelling_note(name, names));
    }
    return *found;
}

} // namespace

void declare_material(sdk::CreateJobs& request) {
    const Flattened flattened = flatten(request, {request.source});
    sdk::Job job{.products = {{.path = request.source + ".bin", .type = std::string(Material::product_type)}},
                 .dependencies = {{flattened.type, {MaterialLayout::sub_id}}}};
    for (const auto& [name, value] : flattened.values) {
        declare_texture(request, name, value, job);
    }
    request.jobs.push_back(std::move(job));
}

void build_material(sdk::ProcessJob& request) {
    const Flattened flattened = flatten(request, {request.source});
    const auto layout = formats::decode<MaterialLayout>(request.input(flattened.type, MaterialLayout::sub_id).read());
    if (!layout) {
        throw Error("'" + flattened.type + "' was not built by this material builder");
    }

    Material material{.type = flattened.type};
    MaterialLayout& used = material.layout.emplace();
    for (const auto& [name, value] : flattened.values) {
        try {
            used.properties.push_back(find_property(*layout, flattened.type, name, value.value));
            pack(request, used.properties.back(), value, material);
        } catch (const Error& error) {
            request.diagnostics.push_back(error.diagnostic()); // and on to the next, so that one build shows them all
            if (request.diagnostics.size() == max_errors) {
                return;
            }
        }
    }
    request.write(Material::sub_id, formats::encode(material));
    request.product_dependencies.push_back({material.type, formats::MaterialType::sub_id, Material::sub_id});
    depend_on_textures(request, material);
}

} // namespace assetninja::material
