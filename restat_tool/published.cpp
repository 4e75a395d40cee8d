#include "restat_tool/published.hpp"

#include "core/path.hpp"
#include "core/snapshot.hpp"
#include "formats/catalog_writer.hpp"

#include <assetninja/glob.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace assetninja {
namespace {

Hash hash_of(const catalog::Digest& digest) {
    return {digest.high(), digest.low()};
}

bool is_sound(const std::string& bytes) {
    if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
        return false;
    }
    flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), /*max_depth=*/8,
                                   /*max_tables=*/std::numeric_limits<flatbuffers::uoffset_t>::max());
    return catalog::VerifyCatalogBuffer(verifier);
}

Published read_product(const catalog::Product& entry) {
    Published product{.name = {hash_of(*entry.asset_id()), SubId{entry.sub_id()}},
                      .source = entry.source()->str(),
                      .path = entry.path()->str(),
                      .type = entry.type()->str(),
                      .label = entry.label()->str(),
                      .size = entry.size(),
                      .hash = hash_of(*entry.hash()),
                      .failed = entry.failed()};
    if (entry.dependencies() != nullptr) {
        for (const catalog::Reference* reference : *entry.dependencies()) {
            product.dependencies.push_back({hash_of(reference->asset_id()), SubId{reference->sub_id()}});
        }
    }
    return product;
}

} // namespace

bool Published::is_in(const std::string& file) const {
    return confirm(file, {{.is_executable = try_to_stat(file).is_executable, .size = size}, hash}).has_value();
}

std::vector<Published> read_catalog(const std::string& file) {
    return parse_catalog(read_file(file), file);
}

std::vector<Published> parse_catalog(const std::string& bytes, const std::string& file) {
    if (!is_sound(bytes)) {
        throw Error("this is not a catalog, or it is damaged" + note("the next build writes it anew"), file);
    }
    const catalog::Catalog& catalog = *catalog::GetCatalog(bytes.data());
    if (catalog.version() > catalog_version) {
        throw Error(fmt::format("this catalog has version {}, and needs a newer AssetNinja", catalog.version()), file);
    }
    std::vector<Published> products;
    products.reserve(catalog.products()->size());
    for (const catalog::Product* entry : *catalog.products()) {
        products.push_back(read_product(*entry));
    }
    return products;
}

std::vector<Published> read_catalog_if_sound(const std::string& folder) {
    try {
        return read_catalog(join(folder, formats::catalog_file_name));
    } catch (const Error&) {
        return {};
    }
}

std::vector<Published> choose_products(const std::string& folder, const std::vector<std::string>& patterns) {
    const std::string file = join(folder, formats::catalog_file_name);
    if (!stat_file(file).exists()) {
        throw Error(fmt::format("there are no products in '{}'", folder) + note("build the asset target first"));
    }
    std::vector<Published> products = read_catalog(file);
    const Patterns chosen(patterns, Patterns::Extensions::of_files);
    std::erase_if(products, [&](const Published& product) { return !chosen.matches(product.path); });
    if (const auto failed = std::ranges::find(products, true, &Published::failed); failed != products.end()) {
        throw Error(fmt::format("'{}' is out of date, because its last build failed", join(folder, failed->path)));
    }
    std::ranges::sort(products, {}, &Published::path);
    return products;
}

} // namespace assetninja
