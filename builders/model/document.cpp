#include "builders/model/document.hpp"

#include "builders/common/sources.hpp"
#include "builders/common/unicode.hpp"
#include "builders/model/extensions.hpp"
#include "builders/model/references.hpp"

#include <assetninja/formats/meshopt.hpp>
#include <assetninja/formats/model.hpp>

namespace assetninja::model {
namespace {

using formats::GlbChunk;

/// Empty if there is none.
std::string_view find_chunk(std::string_view bytes, uint32_t type) {
    const auto header = art::load<formats::GlbHeader>(bytes, 0);
    if (header.version != 2) {
        throw Error("this is version " + std::to_string(header.version) + " of GLB, and only version 2 is read");
    }
    for (uint64_t offset = sizeof(header); offset < header.size;) {
        const auto chunk = art::load<GlbChunk>(bytes, offset);
        const std::string_view content = art::slice(bytes, offset + sizeof(chunk), chunk.size);
        if (chunk.type == type) {
            return content;
        }
        offset += sizeof(chunk) + chunk.size;
    }
    return {};
}

/// Some exporters write every number with a fraction, as in "mesh": 0.0. This makes integers of those that are whole.
/// It refuses any other real number under a key that is read as an integer, since the JSON library would not.
void make_integers(Json& value, std::string_view key = {}) {
    static const std::set<std::string_view> integer_keys{
        "byteLength", "byteOffset", "byteStride", "componentType", "count", "index", "mode", "sampler", "texCoord"};
    if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (number == std::floor(number) && !std::signbit(number) && number <= UINT32_MAX) {
            value = static_cast<uint64_t>(number);
        } else if (integer_keys.contains(key)) {
            throw Error("this is not valid glTF: '" + std::string(key) + "' cannot be " + to_text(value));
        }
    }
    for (auto inner = value.begin(); value.is_structured() && inner != value.end(); ++inner) {
        const std::string_view name = value.is_array() ? std::string_view() : inner.key();
        const bool is_foreign = key == "extensions" && !name.starts_with("KHR_") && !name.starts_with("EXT_");
        if (name != "extras" && !is_foreign) {
            make_integers(*inner, name);
        }
    }
}

} // namespace

const Json& member(const Json& object, std::string_view key) {
    static const Json nothing;
    const auto found = object.find(key);
    return found != object.end() ? *found : nothing;
}

Document::Document(sdk::Request& request, std::string bytes) : request_(&request) {
    if (bytes.starts_with("glTF")) {
        if (const std::string_view binary = find_chunk(bytes, GlbChunk::binary); !binary.empty()) {
            buffers_[0] = binary;
        }
        bytes = std::string(find_chunk(bytes, GlbChunk::json));
    }
    const Value document = Value::parse(std::move(bytes), request.source);
    if (const Value version = document.at("asset").at("version"); !version.string().starts_with("2.")) {
        version.fail("this is version " + version.string() + " of glTF, and only version 2 is read");
    }
    json = document.json();
    make_integers(json);
}

size_t Document::index(std::string_view list_name, const Json& number) const {
    if (!number.is_number_integer() || number.get<size_t>() >= list(list_name).size()) {
        throw Error("this is not valid glTF: '" + std::string(list_name) + "' has no item " + to_text(number));
    }
    return number.get<size_t>();
}

const Json& Document::at(std::string_view list_name, const Json& number) const {
    return list(list_name).at(index(list_name, number));
}

std::string_view Document::view(const Json& number) {
    const size_t place = index("bufferViews", number);
    const Json& view = at("bufferViews", number);
    for (const std::string_view name : meshopt_extensions) {
        if (const Json& packed = member(member(view, "extensions"), name); !packed.is_null()) {
            if (!unpacked_views_.contains(place)) {
                unpacked_views_[place] = unpack(packed, place);
            }
            return unpacked_views_[place];
        }
    }
    return range_of(view, place);
}

std::string_view Document::range_of(const Json& view, size_t number) {
    const std::string_view bytes = buffer(index("buffers", view.at("buffer")));
    const auto offset = view.value("byteOffset", uint64_t{0});
    const auto size = view.at("byteLength").get<uint64_t>();
    if (offset > bytes.size() || size > bytes.size() - offset) {
        throw Error("this is not valid glTF: buffer view " + std::to_string(number) + " reaches past its buffer");
    }
    return bytes.substr(offset, size);
}

std::string Document::unpack(const Json& packed, size_t number) {
    const std::string_view from = range_of(packed, number);
    const formats::MeshoptLayout layout{packed.at("mode"), packed.value("filter", "NONE"), packed.at("count"),
                                        packed.at("byteStride")};
    std::string bytes;
    if (layout.is_possible(from.size())) {
        unpacked_bytes_ += layout.size();
        if (unpacked_bytes_ > most_unpacked_bytes) {
            throw Error("the model's compressed views hold more than the limit of " +
                        std::to_string(most_unpacked_bytes >> 30U) + " GiB");
        }
        bytes.resize(layout.size());
    }
    if (bytes.empty() || !layout.decode(std::as_bytes(std::span(from)), bytes.data())) {
        throw Error("cannot unpack buffer view " + std::to_string(number) +
                    note("it is damaged, or has a newer form of meshopt compression than EXT_meshopt_compression's"));
    }
    return bytes;
}

size_t Document::add_accessor(Stream stream) {
    const size_t number = list("accessors").size();
    json["accessors"].push_back(nullptr);
    streams_[number] = std::move(stream);
    return number;
}

std::optional<Stream> Document::take_stream(const Json& number) {
    auto entry = streams_.extract(index("accessors", number));
    return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

size_t Document::add_view(std::string bytes) {
    const size_t number = list("buffers").size();
    json["buffers"].push_back({{"byteLength", bytes.size()}});
    json["bufferViews"].push_back({{"buffer", number}, {"byteLength", bytes.size()}});
    buffers_[number] = std::move(bytes);
    return list("bufferViews").size() - 1;
}

std::vector<std::string> Document::buffer_files() const {
    std::vector<std::string> files;
    for (const Json& buffer : list("buffers")) {
        if (std::string file = file_of(buffer); !file.empty()) {
            files.push_back(std::move(file));
        }
    }
    return files;
}

std::string Document::file_of(const Json& buffer) const {
    const std::string uri = buffer.value("uri", "");
    return uri.empty() || is_data_uri(uri)
               ? ""
               : art::find_spelling(*request_, locate(request_->source, decode_percents(uri)));
}

std::string_view Document::buffer(size_t number) {
    if (!buffers_.contains(number)) {
        const Json& buffer = list("buffers").at(number);
        const std::string file = file_of(buffer);
        std::string bytes = file.empty() ? decode_data_uri(buffer.at("uri")) : art::read_content(*request_, file);
        if (const auto size = buffer.at("byteLength").get<uint64_t>(); bytes.size() < size) {
            throw Error((file.empty() ? "buffer " + std::to_string(number) : "'" + file + "'") +
                        " is cut short: it has " + std::to_string(bytes.size()) + " of " + std::to_string(size) +
                        " bytes");
        }
        buffers_[number] = std::move(bytes);
    }
    return buffers_[number];
}

std::map<size_t, size_t> find_parents(const Document& document) {
    std::map<size_t, size_t> parents;
    for (size_t i = 0; i < document.list("nodes").size(); ++i) {
        for (const Json& child : member(document.list("nodes").at(i), "children")) {
            parents[document.index("nodes", child)] = i;
        }
    }
    return parents;
}

} // namespace assetninja::model
