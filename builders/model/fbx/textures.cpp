#include "builders/model/fbx/textures.hpp"

#include "builders/model/references.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace assetninja::model::fbx {
namespace {

bool has_content(const Record& content) {
    return std::ranges::any_of(content.fields, [](const Field& field) { return !field.bytes.empty(); });
}

/// It is empty if the object has no image. Blender writes only a folder for an image that was never saved.
std::string file_name_of(const Object& object) {
    for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
        if (const std::string name = object[key].field().text(); names_a_file(name)) {
            return as_utf8(name);
        }
    }
    // A map that 3ds Max runs in Open Shading Language has its file among its parameters.
    for (const Record* record : object.properties.all_own()) {
        if (record->field().bytes.ends_with("|Filename") && names_a_file(Property(record).text())) {
            return as_utf8(Property(record).text());
        }
    }
    const Object* video = object.kind == "Texture" ? object.part("Video") : nullptr;
    return video != nullptr ? file_name_of(*video) : has_content(object["Content"]) ? object.name + ".png" : "";
}

void read_placement(const File& file, const Object& texture, TextureMap& map) {
    const Properties& properties = texture.properties;
    const auto pair_of = [&](const char* property, const char* record, double otherwise) {
        const std::vector numbers = texture[record].numbers<float>();
        const bool is_in_record =
            !properties.own(property) && numbers.size() == 2 && std::isfinite(numbers[0] + numbers[1]);
        return is_in_record ? glm::vec2(numbers[0], numbers[1]) : glm::vec2(properties[property].vector(otherwise));
    };
    map.offset = pair_of("Translation", "ModelUVTranslation", 0);
    map.scale = pair_of("Scaling", "ModelUVScaling", 1);
    map.rotation = static_cast<float>(properties["Rotation"].vector().z);
    if (file.is_from_blender) {
        // Blender writes the opposite angle, in radians, and the inverse scale.
        map.rotation = -map.rotation;
        map.scale = {map.scale.x != 0 ? 1 / map.scale.x : 1, map.scale.y != 0 ? 1 / map.scale.y : 1};
    } else {
        map.rotation = glm::radians(map.rotation);
    }
    map.clamps_u = properties["WrapModeU"].flag(false);
    map.clamps_v = properties["WrapModeV"].flag(false);
    if (properties["UVSwap"].flag(false)) {
        map.losses.emplace_back("the swap of u and v");
    }
}

} // namespace

bool is_texture(const Connection& input) {
    return input.other->kind == "Texture" || input.other->kind == "LayeredTexture";
}

TextureReader::TextureReader(const File& file, std::string source, bool wants_images)
    : file_(file), source_(std::move(source)), wants_images_(wants_images) {
    for (const Object& object : file.objects) {
        if (object.kind == "Video" && has_content(object["Content"])) {
            contents_.try_emplace(file_name_of(object), &object["Content"]);
        }
    }
}

std::optional<TextureMap> TextureReader::read(const Object& input, std::span<const std::string> uv_sets) {
    // A stack of layers, or a node of a shader graph, stands for the first image that leads into it.
    constexpr int longest_way = 16;
    TextureMap map{.library = source_};
    const Object* texture = &input;
    for (int step = 0; (map.file = file_name_of(*texture)).empty(); ++step) {
        const auto below = std::ranges::find_if(texture->inputs, is_texture);
        if (below == texture->inputs.end() || step == longest_way) {
            return std::nullopt;
        }
        if (std::ranges::count_if(texture->inputs, is_texture) > 1) {
            map.losses.emplace_back("the further layers");
        }
        texture = below->other;
    }
    if (texture->properties["3dsMax|MaxTexture"].text() == "OSLMap") {
        map.losses.emplace_back("the shader code");
    }
    map.content = content_of(*texture, map.file);
    const auto uv_set = std::ranges::find(uv_sets, texture->properties["UVSet"].text());
    map.uv_set = uv_set != uv_sets.end() ? static_cast<size_t>(uv_set - uv_sets.begin()) : 0;
    read_placement(file_, *texture, map);
    return map;
}

std::string_view TextureReader::content_of(const Object& texture, const std::string& file) {
    const Object* video = texture.part("Video");
    const auto copy = contents_.find(video != nullptr ? file_name_of(*video) : file);
    const Record* content = copy != contents_.end() ? copy->second : nullptr;
    // Two images of one name are told apart by their bytes.
    if (const Record& own = video != nullptr ? (*video)["Content"] : texture["Content"];
        has_content(own) &&
        (content == nullptr || !std::ranges::equal(own.fields, content->fields, {}, &Field::bytes, &Field::bytes))) {
        content = &own;
    }
    if (content == nullptr) {
        return {};
    }
    if (!wants_images_) {
        return content->name;
    }
    // The text form has the bytes in base64, in pieces that are each padded.
    const auto [known, is_new] = decoded_.try_emplace(content);
    for (const Field& piece : is_new ? std::span(content->fields) : std::span<const Field>()) {
        known->second += piece.kind == Field::Kind::quoted ? decode_base64(piece.bytes) : piece.bytes;
    }
    if (known->second.empty()) {
        fail_damaged("the embedded image '" + file + "' is not in base64");
    }
    return known->second;
}

} // namespace assetninja::model::fbx
