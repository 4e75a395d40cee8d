#include "builders/model/document.hpp"

#include "builders/art/sources.hpp"
#include "builders/model/references.hpp"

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

/// These keys are read as integers, and the JSON library converts a real number to one without checking its range.
void check_integers(const Json& value) {
    static const std::set<std::string_view> keys{"byteLength", "byteOffset", "byteStride", "componentType",
                                                 "count",      "index",      "mode",       "texCoord"};
    for (const auto& item : value.items()) {
        const Json& inner = item.value();
        if (inner.is_structured() && item.key() != "extras") {
            check_integers(inner);
        } else if (inner.is_number_float() && keys.contains(item.key()) && (inner < 0 || inner > INT32_MAX)) {
            throw Error("this is not valid glTF: '" + item.key() + "' cannot be " + to_text(inner));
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
        // Names from OBJ and FBX files come in any encoding, and to_text replaces what is not UTF-8.
        bytes = Json::parse(to_text(find_chunk(bytes, GlbChunk::json))).get<std::string>();
    }
    const Value document = Value::parse(std::move(bytes), request.source);
    if (const Value version = document.at("asset").at("version"); !version.string().starts_with("2.")) {
        version.fail("this is version " + version.string() + " of glTF, and only version 2 is read");
    }
    json = document.json();
    for (const char* name : {"accessors", "bufferViews", "buffers", "materials", "meshes"}) {
        check_integers(list(name));
    }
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
    const Json& view = at("bufferViews", number);
    const std::string_view bytes = buffer(index("buffers", view.at("buffer")));
    const auto offset = view.value("byteOffset", uint64_t{0});
    const auto size = view.at("byteLength").get<uint64_t>();
    if (offset > bytes.size() || size > bytes.size() - offset) {
        throw Error("this is not valid glTF: buffer view " + to_text(number) + " reaches past its buffer");
    }
    return bytes.substr(offset, size);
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
    return uri.empty() || is_data_uri(uri) ? "" : locate(request_->source, decode_percents(uri));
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

} // namespace assetninja::model
