#include "driver/catalog.hpp"
#include "cli/subcommands.hpp"

#include <assetninja/document.hpp>

#include <catalog_generated.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <limits>

namespace assetninja {
namespace {

std::string hex(const catalog::Digest& digest) {
    return Hash{digest.high(), digest.low()}.hex();
}

const catalog::Catalog& open_catalog(const std::string& bytes, const std::string& file) {
    if (bytes.size() < FLATBUFFERS_MAX_BUFFER_SIZE) {
        flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), /*max_depth=*/8,
                                       /*max_tables=*/std::numeric_limits<flatbuffers::uoffset_t>::max());
        if (catalog::VerifyCatalogBuffer(verifier)) {
            const catalog::Catalog& catalog = *catalog::GetCatalog(bytes.data());
            if (catalog.version() > catalog_version) {
                throw Error(fmt::format("this catalog has version {}, and needs a newer AssetNinja", catalog.version()),
                            file);
            }
            return catalog;
        }
    }
    throw Error("this is not a catalog, or it is damaged" + note("the next build writes it anew"), file);
}

template <typename Visit>
void for_each_dependency(const catalog::Product& product, Visit visit) {
    if (product.dependencies() != nullptr) {
        for (const catalog::Reference* reference : *product.dependencies()) {
            visit(hex(reference->asset_id()), reference->sub_id());
        }
    }
}

Json to_json(const catalog::Product& product, const std::string& file) {
    Json dependencies = Json::array();
    for_each_dependency(product, [&](const std::string& asset_id, uint32_t sub_id) {
        dependencies.push_back({{"asset_id", asset_id}, {"sub_id", sub_id}});
    });
    return {{"catalog", file},
            {"asset_id", hex(*product.asset_id())},
            {"sub_id", product.sub_id()},
            {"source", product.source()->str()},
            {"path", product.path()->str()},
            {"type", product.type()->str()},
            {"label", product.label()->str()},
            {"size", product.size()},
            {"hash", hex(*product.hash())},
            {"dependencies", std::move(dependencies)},
            {"failed", product.failed()}};
}

void print_text(const catalog::Catalog& catalog, const std::string& file) {
    std::map<std::pair<std::string, uint32_t>, std::string> paths;
    for (const catalog::Product* product : *catalog.products()) {
        paths[{hex(*product->asset_id()), product->sub_id()}] = product->path()->str();
    }
    fmt::print("{}: {} products\n", file, catalog.products()->size());
    std::string source;
    for (const catalog::Product* product : *catalog.products()) {
        if (source != product->source()->str()) {
            source = product->source()->str();
            fmt::print("{} (id {})\n", source, hex(*product->asset_id()));
        }
        const std::string kind = join(product->type()->str(), product->label()->str());
        fmt::print("  {} {}: {}{} bytes, hash {}{}\n", product->sub_id(), product->path()->str(),
                   kind.empty() ? "" : kind + ", ", product->size(), hex(*product->hash()),
                   product->failed() ? ", FAILED" : "");
        for_each_dependency(*product, [&](const std::string& asset_id, uint32_t sub_id) {
            const auto path = paths.find({asset_id, sub_id});
            fmt::print("    needs {}\n", path != paths.end() ? path->second : fmt::format("{} {}", asset_id, sub_id));
        });
    }
}

} // namespace

int catalog_command(const std::vector<std::string>& files, bool as_json) {
    std::vector<std::string> lines;
    for (const std::string& file : files) {
        const std::string bytes = read_file(file);
        const catalog::Catalog& catalog = open_catalog(bytes, file);
        if (as_json) {
            for (const catalog::Product* product : *catalog.products()) {
                lines.push_back(to_text(to_json(*product, file)));
            }
        } else {
            print_text(catalog, file);
        }
    }
    if (as_json) {
        fmt::print("[{}]\n", fmt::join(lines, ",\n "));
    }
    return 0;
}

} // namespace assetninja
