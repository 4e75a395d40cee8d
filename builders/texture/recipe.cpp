#include "builders/texture/recipe.hpp"

#include "builders/common/sources.hpp"
#include "builders/common/unicode.hpp"

namespace assetninja::texture {
namespace {

const std::vector<std::string> channel_names{"r", "g", "b", "a"};

Ingredient read_ingredient(const Value& value, const std::string& source, std::vector<std::string>& images) {
    if (value.is_number()) {
        if (value.number() < 0 || value.number() > 1) {
            value.fail("a number for a channel must be from 0 to 1");
        }
        return {.value = static_cast<float>(value.number())};
    }
    if (value.is_null() || value.is_boolean() || value.is_list()) {
        value.fail("a channel must be a path, a number or an object");
    }
    Ingredient ingredient;
    if (value.is_object()) {
        value.allow_keys({"channel", "image", "invert"});
        if (const auto channel = value.find("channel")) {
            ingredient.channel =
                std::ranges::find(channel_names, channel->one_of(channel_names)) - channel_names.begin();
        }
        const auto invert = value.find("invert");
        ingredient.is_inverted = invert && invert->boolean();
    }
    std::string path = art::read_reference(value.is_object() ? value.at("image") : value, source);
    ingredient.image = std::ranges::find(images, path) - images.begin();
    if (ingredient.image == images.size()) {
        images.push_back(std::move(path));
    }
    return ingredient;
}

Recipe read_channels(const Value& value, const std::string& source) {
    value.allow_keys(channel_names);
    Recipe recipe;
    std::array<Ingredient, 4> channels{{{}, {}, {}, {.value = 1}}};
    for (size_t c = 0; c < channels.size(); ++c) {
        if (const auto given = value.find(channel_names[c])) {
            channels[c] = read_ingredient(*given, source, recipe.images);
        }
    }
    recipe.channels = channels;
    return recipe;
}

Recipe read_slices(const Value& value, Shape shape, const std::string& source) {
    Recipe recipe{.shape = shape};
    if (shape == Shape::cube) {
        const std::vector<std::string> faces{"+x", "-x", "+y", "-y", "+z", "-z"};
        value.allow_keys(faces);
        for (const std::string& face : faces) {
            recipe.images.push_back(art::read_reference(value.at(face), source));
        }
        return recipe;
    }
    for (const Value& item : value.items()) {
        recipe.images.push_back(art::read_reference(item, source));
    }
    if (recipe.images.size() > most_slices) {
        value.fail("there are more than " + std::to_string(most_slices) + " images");
    }
    return recipe;
}

} // namespace

Recipe parse_recipe(const Value& document, const std::string& source) {
    document.allow_keys({"array", "channels", "cube", "volume"});
    auto members = document.members();
    std::erase_if(members, [](const auto& member) { return member.first == "$schema"; });
    if (members.size() != 1) {
        document.fail("a .texture file must have just one of 'array', 'channels', 'cube' and 'volume'");
    }
    const auto& [key, value] = members.front();
    const Shape shape = key == "cube" ? Shape::cube : key == "array" ? Shape::array : Shape::volume;
    Recipe recipe = key == "channels" ? read_channels(value, source) : read_slices(value, shape, source);
    if (recipe.images.empty()) {
        value.fail("'" + key + "' names no image");
    }
    return recipe;
}

Recipe read_recipe(sdk::Request& request) {
    if (art::extension_of(request.source) != ".texture") {
        return {.images = {request.source}};
    }
    Recipe recipe = parse_recipe(stock::read_json(request, request.source), request.source);
    for (std::string& image : recipe.images) {
        image = art::find_spelling(request, image);
    }
    return recipe;
}

} // namespace assetninja::texture
