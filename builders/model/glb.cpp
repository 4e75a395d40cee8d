#include "builders/model/glb.hpp"

#include "builders/common/sources.hpp"
#include "builders/model/extensions.hpp"

#include <assetninja/formats/meshopt.hpp>
#include <assetninja/formats/model.hpp>

namespace assetninja::model {
namespace {

formats::MeshoptLayout layout_of(Glb::Use use, Filter filter, size_t size, size_t stride) {
    const bool is_indices = use == Glb::Use::triangles || use == Glb::Use::other_indices;
    stride = is_indices ? stride : art::round_up(stride, 4);
    return {use == Glb::Use::triangles ? "TRIANGLES"
            : is_indices               ? "INDICES"
                                       : "ATTRIBUTES",
            filter == Filter::octahedral    ? "OCTAHEDRAL"
            : filter == Filter::quaternion  ? "QUATERNION"
            : filter == Filter::exponential ? "EXPONENTIAL"
                                            : "NONE",
            static_cast<uint32_t>((size + stride - 1) / stride), static_cast<uint32_t>(stride)};
}

void add_bounds(Json& accessor, const Stream& stream) {
    std::vector<float> numbers = stream.numbers();
    layout_of(Glb::Use::other, stream.filter, stream.bytes.size(), stream.element_size()).undo_filter(numbers.data());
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

std::string encode(const formats::MeshoptLayout& layout, std::string bytes) {
    // These are the versions of the codecs that the extension has.
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    const size_t count = layout.count;
    bytes.resize(layout.size());
    std::vector<unsigned char> packed;
    if (layout.mode == "ATTRIBUTES") {
        packed.resize(meshopt_encodeVertexBufferBound(count, layout.stride));
        packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), bytes.data(), count, layout.stride));
        return {packed.begin(), packed.end()};
    }
    const std::vector<uint32_t> indices =
        Stream{layout.stride == 2 ? Component::uint16 : Component::uint32, 1, false, std::move(bytes)}.indices();
    const size_t vertices = size_t{std::ranges::max(indices)} + 1;
    if (layout.mode == "TRIANGLES") {
        packed.resize(meshopt_encodeIndexBufferBound(count, vertices));
        packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), count));
    } else {
        packed.resize(meshopt_encodeIndexSequenceBound(count, vertices));
        packed.resize(meshopt_encodeIndexSequence(packed.data(), packed.size(), indices.data(), count));
    }
    return {packed.begin(), packed.end()};
}

uint32_t checked_size(size_t size) {
    if (size > UINT32_MAX) {
        throw Error("a part of the model is past the 4 GiB that a GLB file holds");
    }
    return static_cast<uint32_t>(size);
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

size_t Glb::add(const Stream& stream, Use use, std::string_view kind) {
    const size_t size = stream.element_size();
    const size_t stride = use == Use::attribute ? art::round_up(size, 4) : size;
    const size_t number =
        compresses_
            ? shared_views_.try_emplace({std::string(kind), use, stride, stream.filter}, views_.size()).first->second
            : views_.size();
    if (number == views_.size()) {
        views_.push_back({use, stride, stream.filter});
    }
    View& view = views_[number];
    Json accessor{{"bufferView", number},
                  {"componentType", stream.component},
                  {"count", stream.count()},
                  {"type", type_of(stream.width)}};
    if (!view.bytes.empty()) {
        accessor["byteOffset"] = view.bytes.size();
    }
    view.states_stride = use == Use::attribute && (stride != size || view.states_stride || !view.bytes.empty());
    if (stride == size) {
        view.bytes += stream.bytes;
    } else {
        for (size_t offset = 0; offset < stream.bytes.size(); offset += size) {
            view.bytes.append(stream.bytes, offset, size).append(stride - size, '\0');
        }
    }
    if (stream.is_normalized) {
        accessor["normalized"] = true;
    }
    if (kind.substr(0, kind.find(' ')) == "POSITION" || kind == times) {
        add_bounds(accessor, stream);
    }
    return append("accessors", std::move(accessor));
}

void Glb::describe_views() {
    size_t stored = 0;
    size_t unpacked = 0; // A compressed view lies in a second buffer, which has no bytes until it is decoded.
    for (View& view : views_) {
        Json item{{"buffer", 0}, {"byteOffset", stored}, {"byteLength", checked_size(view.bytes.size())}};
        if (view.use != Use::other) {
            item["target"] = view.use == Use::attribute ? 34962 : 34963;
        }
        if (view.states_stride) {
            item["byteStride"] = view.stride;
        }
        if (compresses_) {
            const formats::MeshoptLayout layout = layout_of(view.use, view.filter, view.bytes.size(), view.stride);
            view.bytes = encode(layout, std::move(view.bytes));
            Json& packed = item["extensions"][formats::meshopt_extension];
            packed = {{"buffer", 0},         {"byteOffset", stored},  {"byteLength", view.bytes.size()},
                      {"mode", layout.mode}, {"count", layout.count}, {"byteStride", layout.stride}};
            if (view.filter != Filter::none) {
                packed["filter"] = layout.filter;
            }
            item.update({{"buffer", 1}, {"byteOffset", unpacked}, {"byteLength", layout.size()}});
            unpacked += art::round_up(layout.size(), 4);
        }
        stored += art::round_up(view.bytes.size(), 4);
        append("bufferViews", std::move(item));
    }
    if (stored > 0) {
        append("buffers", {{"byteLength", stored}});
    }
    if (unpacked > 0) {
        Json fallback{{"byteLength", unpacked}};
        fallback["extensions"][formats::meshopt_extension]["fallback"] = true;
        append("buffers", std::move(fallback));
        require(std::string(formats::meshopt_extension));
    }
}

size_t Glb::append(std::string_view list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::string Glb::finish() {
    describe_views();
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
    // glTF allows no empty list.
    std::erase_if(json.get_ref<Json::object_t&>(), [](const auto& entry) { return entry.second.empty(); });

    using formats::GlbChunk;
    std::string text = to_text(json);
    text.resize(art::round_up(text.size(), 4), ' ');
    const size_t binary_size = views_.empty() ? 0 : json["buffers"][0]["byteLength"].get<size_t>();
    const formats::GlbHeader header{.size = checked_size(sizeof(header) + sizeof(GlbChunk) + text.size() +
                                                         (views_.empty() ? 0 : sizeof(GlbChunk) + binary_size))};
    std::string file;
    file.reserve(header.size);
    art::append(file, header);
    art::append(file, GlbChunk{checked_size(text.size()), GlbChunk::json});
    file += text;
    if (!views_.empty()) {
        art::append(file, GlbChunk{checked_size(binary_size), GlbChunk::binary});
    }
    for (View& view : views_) {
        file += std::exchange(view.bytes, {});
        file.resize(art::round_up(file.size(), 4));
    }
    return file;
}

} // namespace assetninja::model
