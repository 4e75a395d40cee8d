// Writes a catalog: that of an output folder, or that of a pack.
#pragma once

#include <catalog_generated.h>

#include <string>
#include <string_view>
#include <vector>

namespace assetninja {

constexpr uint32_t catalog_version = 1;

class CatalogWriter {
public:
    /// The fields of a Product in catalog.fbs.
    struct Entry {
        catalog::Digest asset_id;
        uint32_t sub_id = 0;
        std::string_view source;
        std::string_view path;
        std::string_view type;
        std::string_view label;
        uint64_t size = 0;
        catalog::Digest hash;
        std::vector<catalog::Reference> dependencies;
        bool failed = false;
    };

    explicit CatalogWriter(size_t count) : buffer_(1024 + 160 * count) { products_.reserve(count); }

    /// In the order of source and SubId.
    void add(const Entry& entry) {
        // In statements of their own, because compilers evaluate arguments in different orders.
        const auto source = buffer_.CreateString(entry.source.data(), entry.source.size());
        const auto path =
            entry.path == entry.source ? source : buffer_.CreateString(entry.path.data(), entry.path.size());
        const auto type = buffer_.CreateSharedString(entry.type.data(), entry.type.size());
        const auto label = buffer_.CreateSharedString(entry.label.data(), entry.label.size());
        const auto dependencies = entry.dependencies.empty() ? 0 : buffer_.CreateVectorOfStructs(entry.dependencies);
        products_.push_back(catalog::CreateProduct(buffer_, &entry.asset_id, entry.sub_id, source, path, type, label,
                                                   entry.size, &entry.hash, dependencies, entry.failed));
    }

    std::string finish() {
        catalog::FinishCatalogBuffer(buffer_, catalog::CreateCatalogDirect(buffer_, catalog_version, &products_));
        return {reinterpret_cast<const char*>(buffer_.GetBufferPointer()), buffer_.GetSize()};
    }

private:
    flatbuffers::FlatBufferBuilder buffer_;
    std::vector<flatbuffers::Offset<catalog::Product>> products_;
};

} // namespace assetninja
