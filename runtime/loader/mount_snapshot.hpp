// One build's state of a folder, a pack or a set of embedded products: its catalog, and the way to its bytes.
#pragma once

#include "file.hpp"

#include <assetninja/loader/catalog_reader.hpp>

#include <functional>

namespace assetninja::loading {

struct ReadError {
    std::string message;
    /// If it is set, a build may be the cause, and it is worth another try once this file has another stamp.
    std::filesystem::path file;
    FileStamp stamp{};
};

struct MountSnapshot {
    CatalogReader catalog;
    FileStamp stamp{}; ///< Of the catalog's file, or the pack.

    /// Gives only bytes that have the product's hash. Any number of threads may call it at once.
    std::function<Result<Bytes, ReadError>(const ProductInfo&)> read;
};

/// The products are beside the catalog.
Result<MountSnapshot, LoadError> open_folder(const std::filesystem::path& catalog);

Result<MountSnapshot, LoadError> open_pack(const std::filesystem::path& file);
Result<MountSnapshot, LoadError> open_pack(std::shared_ptr<const Input> input, const std::string& name);
Result<MountSnapshot, LoadError> open_embedded(const EmbeddedProducts& products);

} // namespace assetninja::loading
