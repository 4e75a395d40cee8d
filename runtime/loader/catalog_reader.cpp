#include "file.hpp"
#include "flat_reader.hpp"

#include <assetninja/formats/catalog.hpp>
#include <assetninja/loader/catalog_reader.hpp>

namespace assetninja {
namespace {

using loading::FlatReader;

// From formats/catalog.fbs.
namespace catalog_field {
enum : unsigned { version, products, path_index, id_index, entry_hashes };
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

/// Steps through the entry hashes of a catalog, and reads them in large pieces.
class HashCursor {
public:
    HashCursor(FlatReader& reader, std::uint64_t start, std::uint32_t count)
        : reader_(&reader), start_(start), count_(count) {
        read_piece();
    }

    bool is_at_end() const { return place_ == count_; }
    std::uint32_t place() const { return place_; }
    std::uint64_t hash() const { return piece_[place_ % piece_size]; }

    void advance() {
        if (++place_ % piece_size == 0) {
            read_piece();
        }
    }

private:
    static constexpr std::uint32_t piece_size = 4096;

    void read_piece() {
        piece_.resize(std::min(piece_size, count_ - place_));
        if (!reader_->input().read(start_ + std::uint64_t{8} * place_, std::as_writable_bytes(std::span(piece_)))) {
            reader_->fail();
        }
    }

    FlatReader* reader_;
    std::uint64_t start_;
    std::uint32_t count_;
    std::uint32_t place_ = 0;
    std::vector<std::uint64_t> piece_;
};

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
    const auto read_list = [&](unsigned field, std::size_t element_size = 4) {
        const auto [start, size] = reader.vector(reader.required_field(root, field), element_size);
        return List{start, size};
    };
    catalog.products_ = read_list(catalog_field::products);
    catalog.path_index_ = read_list(catalog_field::path_index);
    catalog.id_index_ = read_list(catalog_field::id_index);
    if (reader.field(root, catalog_field::entry_hashes) != 0) {
        catalog.entry_hashes_ = read_list(catalog_field::entry_hashes, 8);
    }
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

std::optional<std::vector<ProductKey>> CatalogReader::changed_since(const CatalogReader& older,
                                                                    std::size_t look_ups) const {
    constexpr std::uint32_t hashes_compared_per_look_up = 512;
    const auto has_hashes = [](const CatalogReader& catalog) {
        return catalog.reader_ && catalog.entry_hashes_.size == catalog.size();
    };
    if (!has_hashes(*this) || !has_hashes(older) ||
        std::max(size(), older.size()) / hashes_compared_per_look_up > look_ups) {
        return std::nullopt;
    }
    const auto order_of = [](const CatalogReader& catalog, const HashCursor& cursor) {
        const std::uint64_t table = catalog.table_at(cursor.place());
        return std::pair(read_string(*catalog.reader_, table, product_field::source),
                         read_number<std::uint32_t>(*catalog.reader_, table, product_field::sub_id));
    };

    // Both lists are sorted, so where they differ, the product that comes first is not in the other list as it is here.
    std::vector<ProductKey> keys;
    HashCursor ours(*reader_, entry_hashes_.start, size());
    HashCursor theirs(*older.reader_, older.entry_hashes_.start, older.size());
    while (!(ours.is_at_end() && theirs.is_at_end()) && keys.size() <= look_ups) {
        if (!ours.is_at_end() && !theirs.is_at_end() && ours.hash() == theirs.hash()) {
            ours.advance();
            theirs.advance();
        } else if (theirs.is_at_end() || (!ours.is_at_end() && order_of(*this, ours) < order_of(older, theirs))) {
            keys.push_back(read_key(*reader_, table_at(ours.place())));
            ours.advance();
        } else {
            keys.push_back(read_key(*older.reader_, older.table_at(theirs.place())));
            theirs.advance();
        }
    }
    const auto was_read_whole = [](FlatReader& reader) { return !reader.take_failure() && reader.input().is_intact(); };
    const bool is_ours_whole = was_read_whole(*reader_);
    if (!was_read_whole(*older.reader_) || !is_ours_whole || keys.size() > look_ups) {
        return std::nullopt;
    }
    return keys;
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
