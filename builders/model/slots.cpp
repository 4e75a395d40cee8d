#include "builders/model/slots.hpp"

#include "builders/model/extensions.hpp"

namespace assetninja::model {
namespace {

using Place = Json::json_pointer;

std::vector<Place> find_slots(const Json& object, const Place& place = Place()) {
    std::vector<Place> places;
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
        if (key.ends_with("Texture") && value.contains("index")) {
            places.push_back(place / key);
        } else if (value.is_object() && key != "extras") {
            std::ranges::move(find_slots(value, place / key), std::back_inserter(places));
        }
    }
    return places;
}

/// The number of the image in `slot`, or null.
const Json& image_of(const Document& document, const Json& slot) {
    const Json& texture = document.at("textures", slot.at("index"));
    for (const std::string_view name : image_extensions) {
        const Json& other = member(member(member(texture, "extensions"), name), "source");
        if (!texture.contains("source") && !other.is_null()) {
            return other;
        }
    }
    return member(texture, "source");
}

} // namespace

std::vector<Slot> list_slots(const Document& document, const Json& material) {
    std::vector<Slot> slots;
    for (const Place& place : find_slots(material)) {
        const Json& slot = material.at(place);
        const size_t image = document.index("images", image_of(document, slot));
        slots.push_back({place.back(), place, slot.at("index").get<size_t>(), image});
    }
    return slots;
}

void remove_empty_slots(Document& document) {
    for (size_t i = 0; i < document.list("materials").size(); ++i) {
        Json& material = document.json["materials"].at(i);
        for (const Place& place : find_slots(material)) {
            if (image_of(document, material.at(place)).is_null()) {
                document.losses.insert("the " + place.back() + " of the material '" +
                                       material.value("name", std::to_string(i)) + "', which has no image");
                material.at(place.parent_pointer()).erase(place.back());
            }
        }
    }
}

} // namespace assetninja::model
