#include "builders/model/glb.hpp"

#include "builders/art/sources.hpp"
#include "builders/model/extensions.hpp"

#include <assetninja/formats/model.hpp>

namespace assetninja::model {
namespace {

void add_bounds(Json& accessor, const Stream& stream) {
    const std::vector<float> numbers = stream.numbers();
    for (size_t component = 0; component < stream.width; ++component) {
        float least = numbers[component];
        float most = least;
        for (size_t i = component; i < numbers.size(); i += stream.width) {
            least = std::min(least, numbers[i]);
            most = std::max(most, numbers[i]);
        }
        accessor["min"].push_back(least);
        accessor["max"].push_back(most);
    }
}

void append_chunk(std::string& file, uint32_t type, const std::string& bytes, char padding) {
    const size_t size = art::round_up(bytes.size(), 4);
    art::append(file, formats::GlbChunk{static_cast<uint32_t>(size), type});
    file.append(bytes).append(size - bytes.size(), padding);
}

} // namespace

Json Glb::start(const Document& document) {
    Json start;
    start["asset"] = {{"generator", "AssetNinja"}, {"version", "2.0"}};
    if (const Json& copyright = member(document.list("asset"), "copyright"); !copyright.is_null()) {
        start["asset"]["copyright"] = copyright;
    }
    start["extensionsRequired"] = document.list("extensionsRequired"); // `finish` keeps those that are used
    return start;
}

size_t Glb::add(const Stream& stream, Use use, bool needs_bounds) {
    const size_t size = stream.element_size();
    const size_t stride = use == Use::attribute ? art::round_up(size, 4) : size;
    binary_.resize(art::round_up(binary_.size(), 4));
    Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", stream.count() * stride}};
    if (use != Use::other) {
        view["target"] = use == Use::attribute ? 34962 : 34963;
    }
    if (stride == size) {
        binary_ += stream.bytes;
    } else {
        view["byteStride"] = stride;
        for (size_t offset = 0; offset < stream.bytes.size(); offset += size) {
            binary_.append(stream.bytes, offset, size).append(stride - size, '\0');
        }
    }

    Json accessor{{"bufferView", append("bufferViews", std::move(view))},
                  {"componentType", stream.component},
                  {"count", stream.count()},
                  {"type", type_of(stream.width)}};
    if (stream.is_normalized) {
        accessor["normalized"] = true;
    }
    if (needs_bounds) {
        add_bounds(accessor, stream);
    }
    return append("accessors", std::move(accessor));
}

size_t Glb::append(std::string_view list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::string Glb::finish() {
    std::set<std::string> used = list_extensions(json);
    std::set<std::string> required = implied_;
    for (const Json& name : json["extensionsRequired"]) {
        if (used.contains(name)) {
            required.insert(name.get<std::string>());
        }
    }
    used.insert(implied_.begin(), implied_.end());
    json["extensionsUsed"] = used;
    json["extensionsRequired"] = required;
    if (!binary_.empty()) {
        append("buffers", {{"byteLength", binary_.size()}});
    }
    // glTF allows no empty list.
    std::erase_if(json.get_ref<Json::object_t&>(), [](const auto& entry) { return entry.second.empty(); });

    std::string file(sizeof(formats::GlbHeader), '\0');
    append_chunk(file, formats::GlbChunk::json, to_text(json), ' ');
    if (!binary_.empty()) {
        append_chunk(file, formats::GlbChunk::binary, binary_, '\0');
    }
    if (file.size() > UINT32_MAX) {
        throw Error("a part of the model is past the 4 GiB that a GLB file holds");
    }
    const formats::GlbHeader header{.size = static_cast<uint32_t>(file.size())};
    std::memcpy(file.data(), &header, sizeof(header));
    return file;
}

} // namespace assetninja::model
