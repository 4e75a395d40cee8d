#include "builders/model/extensions.hpp"

#include <assetninja/formats/model.hpp>

namespace assetninja::model {
namespace {

/// Calls `keeps` for each extension, and removes those for which it returns false.
void filter_extensions(Json& json, const std::function<bool(const std::string&)>& keeps) {
    if (const auto found = json.find("extensions"); found != json.end() && found->is_object()) {
        std::erase_if(found->get_ref<Json::object_t&>(), [&](const auto& entry) { return !keeps(entry.first); });
        if (found->empty()) {
            json.erase(found);
        }
    }
    for (auto child = json.begin(); json.is_structured() && child != json.end(); ++child) {
        if (json.is_array() || child.key() != "extras") {
            filter_extensions(*child, keeps);
        }
    }
}

bool is_known(const std::string& name) {
    static const std::set<std::string_view> known{
        "EXT_mesh_gpu_instancing", "KHR_lights_punctual", "KHR_mesh_quantization",       "KHR_node_visibility",
        "KHR_texture_transform",   draco_extension,       formats::model_links_extension};
    return name.starts_with("KHR_materials_") || known.contains(name) ||
           std::ranges::count(meshopt_extensions, name) > 0 || std::ranges::count(image_extensions, name) > 0;
}

} // namespace

void remove_unknown_extensions(Document& document, const Options& options) {
    const auto is_kept = [&](const std::string& name) {
        return is_known(name) || std::ranges::find(options.keep_extensions, name) != options.keep_extensions.end();
    };
    const std::string advice = note("if it holds no index and no compressed data, list it in 'keep_extensions'");
    for (const Json& name : document.list("extensionsRequired")) {
        if (!is_kept(name)) {
            throw Error("the model requires " + name.get<std::string>() + ", which is not supported" +
                        note("export it without that extension") + advice);
        }
    }
    filter_extensions(document.json, [&](const std::string& name) {
        if (!is_kept(name)) {
            document.losses.insert("the extension " + name + advice);
        }
        return is_kept(name);
    });
}

std::set<std::string> list_extensions(Json& json) {
    std::set<std::string> names;
    filter_extensions(json, [&](const std::string& name) {
        names.insert(name);
        return true;
    });
    return names;
}

Json& links_of(Json& owner) {
    return owner["extensions"][formats::model_links_extension];
}

} // namespace assetninja::model
