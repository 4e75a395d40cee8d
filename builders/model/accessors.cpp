#include "builders/model/accessors.hpp"

#include <cstring>

namespace assetninja::model {
namespace {

constexpr size_t most_elements = size_t{1} << 28;
constexpr size_t most_implied_bytes = size_t{256} << 20; // a few bytes of JSON can ask for them

size_t width_of(const std::string& type) {
    for (const size_t width : {1, 2, 3, 4, 16}) {
        if (type_of(width) == type) {
            return width;
        }
    }
    throw Error("an accessor of type '" + type + "' is not supported");
}

/// Gives `stream` the `count` elements that `place` points to. Without a buffer view they are zero.
Stream fill(Stream stream, size_t count, Document& document, const Json& place) {
    if (count == 0 || count > most_elements) {
        throw Error("an accessor has " + std::to_string(count) + " elements, but must have from 1 to " +
                    std::to_string(most_elements));
    }
    const size_t size = stream.element_size();
    if (!place.contains("bufferView")) {
        if (count * size > most_implied_bytes) {
            throw Error("an accessor without a buffer view cannot stand for more than " +
                        std::to_string(most_implied_bytes >> 20) + " MiB");
        }
        stream.bytes.assign(count * size, '\0');
        return stream;
    }
    const Json& number = place.at("bufferView");
    const std::string_view view = document.view(number);
    const size_t stride = document.at("bufferViews", number).value("byteStride", static_cast<uint32_t>(size));
    const auto offset = place.value("byteOffset", size_t{0});
    if (stride < size || offset > view.size() || (count - 1) * stride + size > view.size() - offset) {
        throw Error("this is not valid glTF: an accessor reaches past buffer view " + to_text(number));
    }
    if (stride == size) {
        stream.bytes = view.substr(offset, count * size);
        return stream;
    }
    stream.bytes.clear();
    for (size_t i = 0; i < count; ++i) {
        stream.bytes += view.substr(offset + i * stride, size);
    }
    return stream;
}

void apply_sparse(Stream& stream, Document& document, const Json& sparse) {
    const Json& places = sparse.at("indices");
    const auto count = sparse.at("count").get<size_t>();
    const auto indices = fill({places.at("componentType").get<Component>()}, count, document, places).indices();
    const Stream values = fill({stream.component, stream.width}, count, document, sparse.at("values"));
    const size_t size = stream.element_size();
    for (size_t i = 0; i < count; ++i) {
        if (indices[i] >= stream.count()) {
            throw Error("this is not valid glTF: a sparse accessor has no element " + std::to_string(indices[i]));
        }
        std::memcpy(&stream.bytes[indices[i] * size], &values.bytes[i * size], size);
    }
}

} // namespace

std::string type_of(size_t width) {
    return width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
}

Stream empty_stream_of(const Json& accessor) {
    return {accessor.at("componentType").get<Component>(), width_of(accessor.at("type")),
            accessor.value("normalized", false)};
}

Stream read_accessor(Document& document, const Json& number) {
    if (std::optional<Stream> made = document.take_stream(number)) {
        return std::move(*made);
    }
    const Json& accessor = document.at("accessors", number);
    Stream stream = fill(empty_stream_of(accessor), accessor.at("count").get<size_t>(), document, accessor);
    if (accessor.contains("sparse")) {
        apply_sparse(stream, document, accessor.at("sparse"));
    }
    if (!stream.is_finite()) {
        throw Error("accessor " + to_text(number) + " has a value that is infinite or not a number");
    }
    return stream;
}

} // namespace assetninja::model
