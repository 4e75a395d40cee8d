#include "builders/model/parts.hpp"

#include "builders/model/materials.hpp"

#include <assetninja/formats/model.hpp>

#include <charconv>

namespace assetninja::model {
namespace {

using Names = std::vector<std::string>;

std::string name_of(const Json& object) {
    return object.value("name", "");
}

/// For each item of a list, the first in the alphabet of the names that it has to do with.
class Relatives {
public:
    Relatives(const Document& document, std::string_view list)
        : document_(document), list_(list), names_(document.list(list).size()) {}

    /// `number` is the item's, or null.
    void relate(const Json& number, const std::string& name) {
        if (!number.is_null() && !name.empty()) {
            std::string& first = names_[document_.index(list_, number)];
            first = first.empty() ? name : std::min(first, name);
        }
    }

    bool has_one(size_t number) const { return !names_[number].empty(); }

    /// An item's own name. Where that is missing or shared, its relative's follows, which no reordering changes. Only
    /// what is still alike is numbered in the file's order.
    Names distinct_names() const {
        std::map<std::string, int> uses{{"", 1}};
        Names names;
        for (const Json& item : document_.list(list_)) {
            ++uses[names.emplace_back(name_of(item))];
        }
        for (size_t i = 0; i < names.size(); ++i) {
            if (uses[names[i]] > 1) {
                const std::string stem = names[i] + "@" + names_[i];
                const int earlier = uses[stem]++;
                names[i] = earlier == 0 ? stem : stem + "#" + std::to_string(earlier + 1);
            }
        }
        return names;
    }

private:
    const Document& document_;
    std::string_view list_;
    Names names_;
};

Relatives relate_to_nodes(const Document& document, std::string_view list, std::string_view key) {
    Relatives relatives(document, list);
    for (const Json& node : document.list("nodes")) {
        relatives.relate(member(node, key), name_of(node));
    }
    return relatives;
}

Names name_meshes(const Document& document) {
    Relatives relatives = relate_to_nodes(document, "meshes", "mesh");
    for (size_t i = 0; i < document.list("meshes").size(); ++i) {
        const Json& material = member(document.at("meshes", i).at("primitives").at(0), "material");
        if (!relatives.has_one(i) && !material.is_null()) {
            relatives.relate(i, name_of(document.at("materials", material)));
        }
    }
    return relatives.distinct_names();
}

Names name_materials(const Document& document, const Names& meshes) {
    Relatives relatives(document, "materials");
    for (size_t i = 0; i < meshes.size(); ++i) {
        for (const Json& primitive : member(document.list("meshes").at(i), "primitives")) {
            relatives.relate(member(primitive, "material"), meshes[i]);
        }
    }
    return relatives.distinct_names();
}

Names name_animations(const Document& document) {
    Relatives relatives(document, "animations");
    for (size_t i = 0; i < document.list("animations").size(); ++i) {
        for (const Json& channel : member(document.list("animations").at(i), "channels")) {
            if (const Json& node = member(channel.at("target"), "node"); !node.is_null()) {
                relatives.relate(i, name_of(document.at("nodes", node)));
            }
        }
    }
    return relatives.distinct_names();
}

/// The SubId keeps apart the files of labels that differ only in case, or in what a file's name cannot have.
sdk::Product make_product(const std::string& source, const std::string& label, std::string_view type,
                          const std::string& extension = ".glb") {
    constexpr size_t longest = 48;
    std::string stem = label.substr(0, longest);
    const auto is_plain = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    };
    std::ranges::replace_if(stem, std::not_fn(is_plain), '_');
    std::string hex(8, '0');
    std::to_chars(hex.data(), hex.data() + hex.size(), sdk::sub_id_for(label), 16);
    return {.path = source + ".parts/" + stem + "-" + hex + extension, .type = std::string(type), .label = label};
}

std::vector<sdk::Product> make_products(const std::string& source, const std::string& kind, const Names& names,
                                        std::string_view type) {
    std::vector<sdk::Product> products(names.size());
    std::ranges::transform(names, products.begin(),
                           [&](const std::string& name) { return make_product(source, kind + "/" + name, type); });
    return products;
}

/// The texture builder tells the other formats apart by their bytes.
std::string extension_for(const Json& image) {
    const std::string uri = image.value("uri", "");
    const std::string type = image.value("mimeType", uri.substr(0, uri.find(';')));
    for (const char* kind : {"dds", "ktx2", "webp"}) {
        if (type.ends_with(kind)) {
            return std::string(".") + kind;
        }
    }
    return type.ends_with("jpeg") ? ".jpg" : ".png";
}

std::map<size_t, sdk::Product> name_images(const Document& document, const std::string& source,
                                           const Names& materials) {
    Relatives relatives(document, "images");
    std::set<size_t> used;
    for (size_t i = 0; i < materials.size(); ++i) {
        for (const Slot& slot : list_slots(document, document.list("materials").at(i))) {
            relatives.relate(slot.image, materials[i] + "/" + slot.key);
            used.insert(slot.image);
        }
    }
    const Names names = relatives.distinct_names();
    std::map<size_t, sdk::Product> images;
    for (const size_t number : used) {
        const Json& image = document.list("images").at(number);
        if (is_embedded(image)) {
            images[number] = make_product(source, "image/" + names[number], "image", extension_for(image));
            images[number].intermediate = true;
        }
    }
    return images;
}

} // namespace

Parts name_parts(const Document& document, const std::string& source, const Options& options) {
    const Names meshes = name_meshes(document);
    const Names materials = name_materials(document, meshes);
    // With bare braces, GCC 12 destroys the scene twice if a later member throws.
    Parts parts{.scene = sdk::Product{source + ".scene.glb", std::string(formats::model_scene_type), "scene",
                                      formats::model_scene_sub_id},
                .materials = make_products(source, "material", materials, formats::model_material_type),
                .skins = make_products(source, "skin", relate_to_nodes(document, "skins", "skin").distinct_names(),
                                       formats::model_skin_type),
                .animations =
                    make_products(source, "animation", name_animations(document), formats::model_animation_type),
                .images = name_images(document, source, materials)};
    for (const std::string& name : meshes) {
        std::vector<sdk::Product>& levels = parts.meshes.emplace_back();
        for (size_t level = 0; level <= options.lods.size(); ++level) {
            const std::string kind = level == 0 ? "mesh/" : "lod" + std::to_string(level) + "/";
            levels.push_back(make_product(source, kind + name, formats::model_mesh_type));
        }
    }
    return parts;
}

} // namespace assetninja::model
