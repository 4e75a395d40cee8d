#include "builders/model/obj/mtl.hpp"

#include "builders/common/sources.hpp"
#include "builders/model/obj/statements.hpp"

#include <array>

namespace assetninja::model {
namespace {

/// The statements of the specification and of well-known exporters.
const std::vector<std::string>& mtl_keys() {
    static const std::vector<std::string> keys{
        "newmtl", "Kd",     "Ka",       "Ks",       "Ke",       "Km",        "Kr",          "Kt",     "Ns",
        "Ni",     "d",      "Tr",       "Tf",       "illum",    "sharpness", "Pr",          "Pm",     "Ps",
        "Pc",     "Pcr",    "aniso",    "anisor",   "bump",     "norm",      "disp",        "decal",  "refl",
        "map_Kd", "map_Ka", "map_Ks",   "map_Ke",   "map_Kn",   "map_Ns",    "map_d",       "map_Tr", "map_Pr",
        "map_Pm", "map_Ps", "map_bump", "map_norm", "map_disp", "map_refl",  "map_emissive"};
    return keys;
}

/// It is empty if there is none. Exporters put "map_" before those keys too that the format has without it.
std::string slot_for(std::string_view key) {
    static const std::map<std::string_view, std::string> slots{
        {"map_Kd", "baseColorTexture"},  {"map_Ka", "ambientColorTexture"},   {"map_Ks", "specularColorTexture"},
        {"map_Ke", "emissiveTexture"},   {"map_emissive", "emissiveTexture"}, {"map_d", "opacityTexture"},
        {"map_Ns", "shininessTexture"},  {"map_Pr", "roughnessTexture"},      {"map_Pm", "metallicTexture"},
        {"map_Ps", "sheenColorTexture"}, {"map_Kn", "normalTexture"},         {"norm", "normalTexture"},
        {"bump", "heightTexture"},       {"disp", "displacementTexture"},     {"refl", "metallicTexture"}};
    const auto found = slots.find(key.starts_with("map_") && !slots.contains(key) ? key.substr(4) : key);
    return found != slots.end() ? found->second : "";
}

/// Returns the first two of up to three numbers.
glm::vec2 take_uv(std::string_view& text, float otherwise) {
    std::array numbers{otherwise, otherwise, otherwise};
    take_numbers(text, numbers);
    return {numbers[0], numbers[1]};
}

/// Reads the options, and returns the file's name that follows them.
std::string_view read_map(std::string_view text, TextureMap& map) {
    while (text.starts_with('-')) {
        std::string_view rest = text;
        const std::string option = art::lower_case(std::string(take_word(rest)));
        std::array<float, 3> numbers{1};
        if (rest.empty()) {
            break; // A file's name may start with '-'.
        }
        if (option == "-s") {
            map.scale = take_uv(rest, 1);
        } else if (option == "-o") {
            map.offset = take_uv(rest, 0);
        } else if (option == "-clamp") {
            map.clamps_u = map.clamps_v = take_word(rest) == "on";
        } else if (option == "-type") {
            take_word(rest);
            map.slot = "reflectionColorTexture"; // It shows the surroundings. A plain `refl` is Blender's metalness.
        } else if (option == "-bm" && (map.slot == "normalTexture" || map.slot == "heightTexture")) {
            take_numbers(rest, std::span(numbers).first(1));
            map.strength = numbers[0];
        } else {
            if (take_numbers(rest, numbers) == 0) {
                take_word(rest);
            }
            map.losses.push_back("the option " + option);
        }
        text = rest;
    }
    return text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

class MtlReader {
public:
    MtlReader(sdk::Request& request, const std::string& path, std::set<std::string>& losses)
        : text_(request, path, mtl_keys(), losses), path_(path), losses_(losses) {}

    std::vector<ImportedMaterial> read() {
        while (text_.next()) {
            const std::string_view key = text_.key;
            if (key.starts_with('#')) {
                continue;
            }
            if (text_.values.empty() && text_.is_unfinished()) {
                text_.fail("'" + std::string(key) + "' has no value");
            }
            if (key == "newmtl") {
                materials_.push_back(plain_obj_material(text_.name(text_.values)));
                has_dissolve_ = has_roughness_ = false;
            } else if (materials_.empty()) {
                lose("which belongs to no material");
            } else if (key.starts_with("map_") || key == "decal" || !slot_for(key).empty()) {
                add_map(materials_.back());
            } else {
                set_value(materials_.back());
            }
        }
        return std::move(materials_);
    }

private:
    void lose(const std::string& reason) {
        constexpr size_t most_named = 10;
        if (++lost_ <= most_named) {
            losses_.insert("the statement '" + std::string(text_.key) + "' at " + text_.place() + ", " + reason);
        }
    }

    void add_map(ImportedMaterial& material) {
        TextureMap map{.slot = slot_for(text_.key), .library = path_};
        if (text_.is_from_blender() && map.slot == "heightTexture") {
            map.slot = "normalTexture"; // Blender writes no height maps.
        }
        map.file = text_.name(read_map(text_.values, map));
        if (!map.file.empty()) {
            material.maps.push_back(std::move(map));
        }
    }

    void set_value(ImportedMaterial& material) {
        const std::string_view key = text_.key;
        std::string_view values = text_.values;
        if (key == "d" && values.starts_with("-halo")) {
            take_word(values);
        }
        std::array<float, 3> numbers{};
        const size_t count = take_numbers(values, numbers);
        const bool is_color = key.starts_with('K');
        if (count == 0 || (is_color && count == 2)) {
            const std::string needs = is_color ? "needs one or three numbers" : "needs a number";
            if (text_.is_unfinished()) {
                text_.fail("'" + std::string(key) + "' " + needs);
            }
            return lose("which " + needs);
        }
        const float number = numbers[0];
        const Vector color = count == 3 ? Vector(numbers[0], numbers[1], numbers[2]) : Vector(number);
        if (key == "Kd") {
            material.color = color;
        } else if (key == "Ke") {
            material.emission = color;
        } else if (key == "d") {
            material.opacity = number;
            has_dissolve_ = true;
        } else if (key == "Tr" && !has_dissolve_) {
            // Scanners write 1 for what is opaque, and nobody exports what is wholly invisible.
            material.opacity = number >= 1 ? 1 : 1 - number;
        } else if (key == "Pm") {
            material.metalness = number;
        } else if (key == "Pr") {
            material.roughness = number;
            has_roughness_ = true;
        } else if (key == "Ns" && !has_roughness_) {
            material.roughness =
                text_.is_from_blender() ? roughness_from_blender(number, 1000) : roughness_of_phong(number);
        } else if ((key == "Ps" || key == "Pc" || key == "aniso") && number != 0) {
            lose("which sets a sheen, a clear coat or an anisotropy");
        }
    }

    Statements text_;
    const std::string& path_;
    std::set<std::string>& losses_;
    std::vector<ImportedMaterial> materials_;
    bool has_dissolve_ = false;
    bool has_roughness_ = false;
    size_t lost_ = 0;
};

} // namespace

ImportedMaterial plain_obj_material(std::string name) {
    return {.name = std::move(name), .color = Vector(0.6F)};
}

std::vector<ImportedMaterial> read_mtl(sdk::Request& request, const std::string& path, std::set<std::string>& losses) {
    return MtlReader(request, path, losses).read();
}

} // namespace assetninja::model
