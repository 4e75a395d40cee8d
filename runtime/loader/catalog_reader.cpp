#include "file.hpp"
#include "flat_reader.hpp"

#include <assetninja/formats/catalog.hpp>
#include <assetninja/loader/catalog_reader.hpp>

namespace assetninja {
namespace {

using loading::FlatReader;

// From formats/catalog.fbs.
namespace catalog_field {
enum : unsigned { version, products, path_index, id_index };
}
namespace product_field {
enum : unsigned { asset_id, sub_id, source, path, type, label, size, hash, dependencies, failed };
}
constexpr std::uint32_t identifier = 'A' | 'N' << 8 | 'C' << 16 | 'T' << 24;
constexpr std::size_t digest_size = 16;
constexpr std::size_t reference_size = 24;

template <class Number>
Number read_number(FlatReader& reader, std::uint64_t table, unsigned field) {
    const std::uint64_t place = reader.field(table, field);
    return place == 0 ? 0 : reader.number<Number>(place);
}

std::string read_string(FlatReader& reader, std::uint64_t table, unsigned field) {
    return reader.string(reader.required_field(table, field));
}

StableId read_digest(FlatReader& reader, std::uint64_t place) {
    return {reader.number<std::uint64_t>(place), reader.number<std::uint64_t>(place + 8)};
}

ProductKey read_key(FlatReader& reader, std::uint64_t table) {
    return {read_digest(reader, reader.required_field(table, product_field::asset_id)),
            read_number<std::uint32_t>(reader, table, product_field::sub_id)};
}

/// Whether that byte is part of the product's size, hash or `failed`.
bool is_patchable(FlatReader& reader, std::uint64_t table, std::uint64_t byte) {
    const auto is_in = [&](unsigned field, std::size_t size) {
        const std::uint64_t start = reader.field(table, field);
        return start != 0 && byte >= start && byte - start < size;
    };
    return is_in(product_field::hash, digest_size) || is_in(product_field::size, 8) || is_in(product_field::failed, 1);
}

ProductInfo read_product(FlatReader& reader, std::uint64_t table) {
    ProductInfo product;
    product.key = read_key(reader, table);
    product.source = read_string(reader, table, product_field::source);
    product.path = read_string(reader, table, product_field::path);
    product.type = read_string(reader, table, product_field::type);
    product.label = read_string(reader, table, product_field::label);
    product.size = read_number<std::uint64_t>(reader, table, product_field::size);
    product.hash = read_digest(reader, reader.required_field(table, product_field::hash));
    product.failed = read_number<std::uint8_t>(reader, table, product_field::failed) != 0;
    if (const std::uint64_t list = reader.field(table, product_field::dependencies)) {
        const auto [start, count] = reader.vector(list, reference_size);
        product.dependencies.reserve(count);
        for (std::uint64_t place = start; product.dependencies.size() < count; place += reference_size) {
            product.dependencies.push_back(
                {read_digest(reader, place), reader.number<std::uint32_t>(place + digest_size)});
        }
    }
    return product;
}

/// The first place before `end` from which on `holds` is true, or `end`.
std::uint32_t first_place(std::uint32_t end, const auto& holds) {
    std::uint32_t first = 0;
    while (first < end) {
        const std::uint32_t middle = first + (end - first) / 2;
        if (holds(middle)) {
            end = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

} // namespace

Result<CatalogReader, LoadError> CatalogReader::open(const std::filesystem::path& file) {
    const auto opened = loading::open_file(file);
    if (!opened) {
        return opened.error();
    }
    return open(loading::for_small_reads(opened->input), loading::text_of(file));
}

Result<CatalogReader, LoadError> CatalogReader::open(std::span<const std::byte> bytes, std::string name) {
    return open(loading::borrow(bytes), std::move(name));
}

Result<CatalogReader, LoadError> CatalogReader::open(std::shared_ptr<const loading::Input> input, std::string name) {
    CatalogReader catalog;
    catalog.name_ = std::move(name);
    catalog.reader_ = std::make_shared<FlatReader>(std::move(input));
    FlatReader& reader = *catalog.reader_;
    if (reader.number<std::uint32_t>(4) != identifier) {
        return LoadError{catalog.name_ + ": this is not a catalog"};
    }
    const std::uint64_t root = reader.follow(0);
    const auto version = read_number<std::uint32_t>(reader, root, catalog_field::version);
    if (version > formats::catalog_version && !reader.has_failed()) {
        return LoadError{catalog.name_ + ": this catalog has version " + std::to_string(version) +
                         ", and needs a newer AssetNinja"};
    }
    const auto read_list = [&](unsigned field) {
        const auto [start, size] = reader.vector(reader.required_field(root, field), 4);
        return List{start, size};
    };
    catalog.products_ = read_list(catalog_field::products);
    catalog.path_index_ = read_list(catalog_field::path_index);
    catalog.id_index_ = read_list(catalog_field::id_index);
    const bool has_room = std::min(catalog.path_index_.size, catalog.id_index_.size) > catalog.size();
    // The first product lies at the very end, so it shows whether the file is cut short.
    if (reader.take_failure() || !has_room || (catalog.size() > 0 && !catalog.at(0))) {
        return catalog.damage();
    }
    return catalog;
}

Result<ProductInfo, LoadError> CatalogReader::at(std::uint32_t place) const {
    detail::require(place < size(), "asked a catalog for a product past its last");
    ProductInfo product = read_product(*reader_, table_at(place));
    if (reader_->take_failure()) {
        return damage();
    }
    return product;
}

Result<std::optional<ProductInfo>, LoadError> CatalogReader::find(const AssetName& name) const {
    std::optional<ProductInfo> found;
    if (size() == 0) {
        return found;
    }
    if (const auto* key = std::get_if<ProductKey>(&name.value)) {
        const std::uint64_t hash = formats::id_index_hash(key->asset_id.high, key->asset_id.low, key->sub_id);
        found = search_index(id_index_, hash, name);
    } else if (const auto* path = std::get_if<AssetName::Path>(&name.value)) {
        found = search_index(path_index_, formats::path_index_hash(*path), name);
    } else if (const auto* label = std::get_if<AssetName::Label>(&name.value)) {
        found = search_source(label->first, name);
    } else {
        found = search_source(std::get<AssetName::SubId>(name.value).first, name);
    }
    if (reader_->take_failure()) {
        return damage();
    }
    return found;
}

std::optional<std::vector<ProductKey>> CatalogReader::patched_since(const CatalogReader& older,
                                                                    std::size_t look_ups) const {
    constexpr std::uint64_t bytes_compared_per_look_up = 8192;
    if (!reader_ || !older.reader_ || reader_->input().size() / bytes_compared_per_look_up > look_ups) {
        return std::nullopt;
    }
    // A product has about as many patchable bytes as the search for it costs look-ups.
    const auto bytes = loading::differences(older.reader_->input(), reader_->input(), look_ups + 256);
    if (!bytes) {
        return std::nullopt;
    }
    std::vector<ProductKey> keys;
    std::uint64_t table = 0;
    for (const std::uint64_t byte : *bytes) {
        if (table != 0 && is_patchable(*reader_, table, byte)) {
            continue;
        }
        table = table_before(byte);
        if (table == 0 || !is_patchable(*reader_, table, byte)) {
            reader_->fail();
            break;
        }
        keys.push_back(read_key(*reader_, table));
    }
    if (reader_->take_failure()) {
        return std::nullopt;
    }
    return keys;
}

/// The product that starts nearest before that byte, or 0. A FlatBuffer is written backwards, so later ones lie
/// earlier.
std::uint64_t CatalogReader::table_before(std::uint64_t byte) const {
    const std::uint32_t place = first_place(size(), [&](std::uint32_t tried) { return table_at(tried) <= byte; });
    return place < size() ? table_at(place) : 0;
}

std::uint64_t CatalogReader::table_at(std::uint32_t place) const {
    return reader_->follow(products_.start + std::uint64_t{4} * place);
}

std::optional<ProductInfo> CatalogReader::search_index(List index, std::uint64_t hash, const AssetName& name) const {
    const std::uint64_t first = formats::first_slot(hash, index.size);
    for (std::uint32_t tried = 0; tried <= size(); ++tried) {
        const auto entry = reader_->number<std::uint32_t>(index.start + 4 * ((first + tried) % index.size));
        if (entry == 0) {
            return std::nullopt;
        }
        if (entry > size()) {
            break;
        }
        if (ProductInfo product = read_product(*reader_, table_at(entry - 1)); name.matches(product)) {
            return product;
        }
    }
    reader_->fail();
    return std::nullopt;
}

std::optional<ProductInfo> CatalogReader::search_source(const std::string& source, const AssetName& name) const {
    std::uint32_t first = first_place(size(), [&](std::uint32_t tried) {
        return read_string(*reader_, table_at(tried), product_field::source) >= source;
    });
    for (; first < size() && !reader_->has_failed(); ++first) {
        ProductInfo product = read_product(*reader_, table_at(first));
        if (product.source != source) {
            break;
        }
        if (name.matches(product)) {
            return product;
        }
    }
    return std::nullopt;
}

LoadError CatalogReader::damage() const {
    return {name_ + ": this catalog is damaged"};
}

} // namespace assetninja
