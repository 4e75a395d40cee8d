#include "builders/model/fbx/objects.hpp"

#include <assetninja/document.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace assetninja::model::fbx {
namespace {

std::string_view key_of(const Record* property) {
    return property->field().bytes;
}

/// The binary form has "name\0\1Class", and the text form "Class::name".
std::string name_of(const Field& field) {
    std::string name = field.text();
    if (const size_t end = name.find(std::string_view("\0\1", 2)); end != std::string::npos) {
        name.resize(end);
    } else if (const size_t mark = name.find("::"); mark != std::string::npos) {
        name.erase(0, mark + 2);
    }
    return as_utf8(name);
}

bool is_part(const Connection& input, std::string_view kind, std::string_view subkind) {
    return input.property.empty() && input.other->kind == kind && (subkind.empty() || input.other->subkind == subkind);
}

} // namespace

size_t Property::size() const {
    return record_ != nullptr ? record_->fields.size() - std::min(first_value, record_->fields.size()) : 0;
}

double Property::number(double otherwise, size_t part) const {
    return part < size() && value(part).is_number() && std::isfinite(value(part).real) ? value(part).real : otherwise;
}

glm::dvec3 Property::vector(double otherwise) const {
    const double first = number(otherwise);
    return size() == 1 ? glm::dvec3(first) : glm::dvec3(first, number(otherwise, 1), number(otherwise, 2));
}

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_(defaults) {
    for (const Record& property : owner["Properties70"].children) {
        sorted_.push_back(&property);
    }
    std::ranges::stable_sort(sorted_, {}, key_of);
}

Property Properties::operator[](std::string_view name) const {
    const Property found = own(name);
    return found || defaults_ == nullptr ? found : defaults_->own(name);
}

Property Properties::own(std::string_view name) const {
    const auto after = std::ranges::upper_bound(sorted_, name, {}, key_of); // The last of one name counts.
    return Property(after != sorted_.begin() && key_of(after[-1]) == name ? after[-1] : nullptr);
}

std::vector<const Object*> Object::parts(std::string_view of_kind, std::string_view of_subkind) const {
    std::vector<const Object*> found;
    for (const Connection& input : inputs) {
        if (is_part(input, of_kind, of_subkind)) {
            found.push_back(input.other);
        }
    }
    return found;
}

const Object* Object::part(std::string_view of_kind, std::string_view of_subkind) const {
    const auto found = std::ranges::find_if(inputs, [&](const auto& in) { return is_part(in, of_kind, of_subkind); });
    return found != inputs.end() ? found->other : nullptr;
}

File::File(std::string bytes) : bytes_(std::move(bytes)), tree_(parse(bytes_)) {
    const Record& header = tree_.root["FBXHeaderExtension"];
    is_from_blender = header["Creator"].field().bytes.starts_with("Blender");
    settings = Properties(tree_.root["GlobalSettings"]);
    if (const double centimetres = settings["UnitScaleFactor"].number(); centimetres > 0) {
        metres_per_unit = centimetres / 100;
    }
    // The SDK of 2019.5 brought a second length of tick, and marks the files that still have the first with 127.
    const Record& tick_kind = header["OtherFlags"]["TCDefinition"];
    if (tick_kind ? tick_kind.field().integer != 127 : tree_.version >= 8000) {
        ticks_per_second = 141'120'000;
    }
    for (const Record& definition : tree_.root["Definitions"].children) {
        defaults_.try_emplace(definition.field().bytes, definition["PropertyTemplate"]);
    }
    read_objects();
}

void File::read_objects() {
    std::unordered_map<int64_t, Object*> by_id;
    by_id[0] = &objects.emplace_back(Object{&tree_.root[""], "Model", "Null", "RootNode"});
    for (const Record& record : tree_.root["Objects"].children) {
        const auto [known, is_new] = by_id.try_emplace(record.field().integer);
        if (is_new) {
            known->second =
                &objects.emplace_back(Object{&record, record.name, record.field(2).bytes, name_of(record.field(1)),
                                             Properties(record, &defaults_[record.name])});
        }
    }
    for (const Record& connection : tree_.root["Connections"].children) {
        const std::string_view kind = connection.field().bytes;
        const auto from = by_id.find(connection.field(1).integer);
        const auto to = by_id.find(connection.field(2).integer);
        if ((kind == "OO" || kind == "OP") && from != by_id.end() && to != by_id.end() && from->first != 0) {
            const std::string_view property = kind == "OP" ? connection.field(3).bytes : "";
            to->second->inputs.push_back({from->second, property});
            from->second->outputs.push_back({to->second, property});
        }
    }
}

std::string as_utf8(const std::string& text) {
    return Json::parse(to_text(text)).get<std::string>();
}

} // namespace assetninja::model::fbx
