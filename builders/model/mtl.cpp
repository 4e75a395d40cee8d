#include "builders/model/mtl.hpp"

#include "builders/art/sources.hpp"
#include "builders/model/wavefront.hpp"

namespace assetninja::model {
namespace {

/// Empty if there is none. Exporters put "map_" before those keys too that the format has without it.
std::string slot_for(std::string_view key) {
    static const std::map<std::string_view, std::string> slots{
        {"map_kd", "baseColorTexture"},  {"map_ka", "ambientColorTexture"},   {"map_ks", "specularColorTexture"},
        {"map_ke", "emissiveTexture"},   {"map_emissive", "emissiveTexture"}, {"map_d", "opacityTexture"},
        {"map_ns", "shininessTexture"},  {"map_pr", "roughnessTexture"},      {"map_pm", "metallicTexture"},
        {"map_ps", "sheenColorTexture"}, {"map_kn", "normalTexture"},         {"norm", "normalTexture"},
        {"bump", "heightTexture"},       {"disp", "displacementTexture"},     {"refl", "metallicTexture"}};
    const auto found = slots.find(key.starts_with("map_") && !slots.contains(key) ? key.substr(4) : key);
    return found != slots.end() ? found->second : "";
}

/// The first two of up to three numbers.
std::array<float, 2> take_uv(std::string_view& text, float otherwise) {
    std::vector<float> numbers = take_numbers(text, 3);
    numbers.resize(2, otherwise);
    return {numbers[0], numbers[1]};
}

/// Reads the options, and then the file's name.
void read_map(std::string_view text, TextureMap& map) {
    std::array<float, 2> scale{1, 1};
    std::array<float, 2> offset{0, 0};
    while (text.starts_with('-')) {
        std::string_view rest = text;
        const std::string option = art::lower_case(std::string(take_word(rest)));
        if (rest.empty()) {
            break; // a file's name may start with '-'
        }
        if (option == "-s") {
            scale = take_uv(rest, 1);
        } else if (option == "-o") {
            offset = take_uv(rest, 0);
        } else if (option == "-clamp") {
            map.is_clamped = take_word(rest) == "on";
        } else if (option == "-type") {
            take_word(rest);
            map.key = "reflectionColorTexture"; // the surroundings: a plain `refl` is Blender's metalness
        } else if (option == "-bm" && (map.key == "normalTexture" || map.key == "heightTexture")) {
            for (const float strength : take_numbers(rest, 1)) {
                map.use["scale"] = strength;
            }
        } else {
            if (take_numbers(rest, 3).empty()) {
                take_word(rest);
            }
            map.losses.push_back("the option " + option);
        }
        text = rest;
    }
    map.file = text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
    if (scale != std::array{1.0F, 1.0F} || offset != std::array{0.0F, 0.0F}) {
        offset[1] = 1 - scale[1] - offset[1]; // in glTF, v runs down the image
        map.use["extensions"]["KHR_texture_transform"] = {{"offset", offset}, {"scale", scale}};
    }
}

} // namespace

std::string prepare_mtl(std::string_view statements, const std::string& path, TextureMaps& maps) {
    const bool is_from_blender = statements.starts_with("# Blender");
    std::string material;
    std::string text;
    while (!statements.empty()) {
        const std::string_view line = take_line(statements);
        std::string_view values = line;
        const std::string key = art::lower_case(std::string(take_word(values)));
        if (key == "newmtl") {
            material = values;
            maps.erase(material); // as with its colours, the last of a name wins
        }
        const std::string slot = slot_for(key);
        if (slot.empty() && !key.starts_with("map_") && key != "decal") {
            text.append(line) += '\n';
            continue;
        }
        TextureMap map;
        map.key = is_from_blender && slot == "heightTexture" ? "normalTexture" : slot; // it writes no height maps
        map.library = path;
        read_map(values, map);
        if (!map.file.empty()) {
            maps[material].push_back(std::move(map));
        }
    }
    return text;
}

} // namespace assetninja::model
