#include "mount_snapshot.hpp"

#include "zip_reader.hpp"

#include <assetninja/formats/catalog.hpp>

#include <algorithm>

#define XXH_INLINE_ALL
#include ASSETNINJA_XXHASH_HEADER

namespace assetninja::loading {
namespace {

namespace fs = std::filesystem;

constexpr const char* mismatch = ": its bytes are not those that the catalog lists";

/// FlatBuffers' limit.
constexpr std::uint64_t largest_catalog = INT32_MAX;

bool is_product(const Bytes& bytes, const ProductInfo& product) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return bytes.size() == product.size && product.hash == StableId{hash.high64, hash.low64};
}

/// Nothing if it leads out of the folder, as no build's does.
std::optional<fs::path> path_inside(const std::string& text) {
    fs::path path = path_of(text);
    if (!path.has_root_path() && text.find('\0') == std::string::npos &&
        std::find(path.begin(), path.end(), "..") == path.end()) {
        return path;
    }
    return std::nullopt;
}

Result<Bytes, ReadError> read_loose(const fs::path& folder, const ProductInfo& product) {
    const std::optional<fs::path> path = path_inside(product.path);
    if (!path) {
        return ReadError{text_of(folder) + ": the catalog is damaged: '" + product.path + "' is no path in its folder"};
    }
    const fs::path file = folder / *path;
    const auto opened = open_file(file);
    if (!opened) {
        return ReadError{opened.error().message, file};
    }
    Bytes bytes;
    if (opened->input->size() != product.size || !opened->input->read(0, product.size, bytes) ||
        !is_product(bytes, product)) {
        return ReadError{text_of(file) + mismatch, file, opened->stamp};
    }
    return bytes;
}

Result<Bytes, ReadError> read_packed(const ZipReader& zip, const std::string& name, const ProductInfo& product) {
    auto bytes = zip.read(product.path, product.size);
    if (!bytes) {
        return ReadError{name + ": " + product.path + ": " + bytes.error().message};
    }
    if (!is_product(*bytes, product)) {
        return ReadError{name + ": " + product.path + mismatch};
    }
    return std::move(*bytes);
}

} // namespace

Result<MountSnapshot, LoadError> open_folder(const fs::path& catalog) {
    const auto opened = open_file(catalog);
    if (!opened) {
        return opened.error();
    }
    const auto reader = CatalogReader::open(for_small_reads(opened->input), text_of(catalog));
    if (!reader) {
        return reader.error();
    }
    const auto read = [folder = catalog.parent_path()](const ProductInfo& product) {
        return read_loose(folder, product);
    };
    return MountSnapshot{*reader, opened->stamp, read};
}

Result<MountSnapshot, LoadError> open_pack(std::shared_ptr<const Input> input, const std::string& name) {
    const auto zip = ZipReader::open(std::move(input));
    if (!zip) {
        return LoadError{name + ": " + zip.error().message};
    }
    const std::string catalog_name = name + ": " + std::string(formats::catalog_file_name);
    const auto catalog = (*zip)->open_entry(formats::catalog_file_name, largest_catalog);
    if (!catalog) {
        return LoadError{catalog_name + ": " + catalog.error().message};
    }
    const auto reader = CatalogReader::open(for_small_reads(*catalog), catalog_name);
    if (!reader) {
        return reader.error();
    }
    const auto read = [entries = *zip, name](const ProductInfo& product) {
        return read_packed(*entries, name, product);
    };
    return MountSnapshot{*reader, {}, read};
}

Result<MountSnapshot, LoadError> open_pack(const fs::path& file) {
    const auto opened = open_file(file);
    if (!opened) {
        return opened.error();
    }
    auto snapshot = open_pack(opened->input, text_of(file));
    if (snapshot) {
        snapshot->stamp = opened->stamp;
        snapshot->read = [read = snapshot->read, file, stamp = opened->stamp](const ProductInfo& product) {
            Result<Bytes, ReadError> bytes = read(product);
            if (!bytes && stamp_of(file) != stamp) {
                bytes = ReadError{text_of(file) + ": it has changed since it was opened", file, stamp_of(file)};
            }
            return bytes;
        };
    }
    return snapshot;
}

Result<MountSnapshot, LoadError> open_embedded(const EmbeddedProducts& products) {
    const auto reader = CatalogReader::open(products.catalog(), "the embedded products");
    if (!reader) {
        return reader.error();
    }
    const auto read = [products](const ProductInfo& product) -> Result<Bytes, ReadError> {
        const auto found = products.find(product.path);
        Bytes bytes = found ? Bytes(found->begin(), found->end()) : Bytes();
        if (!is_product(bytes, product)) {
            return ReadError{"the embedded products: " + product.path + mismatch};
        }
        return bytes;
    };
    return MountSnapshot{*reader, {}, read};
}

} // namespace assetninja::loading
