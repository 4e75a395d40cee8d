#include "builders/pack/selection.hpp"

#include "builders/common/sources.hpp"
#include "builders/pack/contents.hpp"
#include "formats/catalog_writer.hpp"

#include <assetninja/formats/pack.hpp>
#include <assetninja/glob.hpp>

namespace assetninja::pack {
namespace {

constexpr std::string_view contents_type = "pack_contents";

struct Description {
    std::string path;
    std::vector<std::string> seeds;
    std::vector<std::string> other_packs;
    Patterns compressed;
    uint32_t alignment = 4096;
};

std::vector<std::string> read_paths(const Value& list, const std::string& source) {
    std::vector<std::string> paths;
    for (const Value& item : list.items()) {
        paths.push_back(art::read_reference(item, source));
    }
    return paths;
}

/// A bare name is beside the .pack file, and a path counts as any other in that file does.
std::string read_name(const Value& name, const std::string& source) {
    const std::string path = art::read_reference(name, source);
    return name.string().find_first_of("/\\") == std::string::npos ? sdk::beside(source, path) : path;
}

Description read_description(sdk::Request& request) {
    const Value document = stock::read_json(request, request.source);
    document.allow_keys({"alignment", "assets", "compress", "name", "without"});
    Description description{.path = request.source + ".zip",
                            .seeds = read_paths(document.at("assets"), request.source)};
    if (const auto value = document.find("name")) {
        description.path = read_name(*value, request.source);
    }
    if (const auto value = document.find("without")) {
        description.other_packs = read_paths(*value, request.source);
        for (const std::string& other : description.other_packs) {
            if (art::extension_of(other) != ".pack" || other == request.source) {
                value->fail("'" + other + "' is not another .pack file");
            }
        }
    }
    if (const auto value = document.find("compress")) {
        description.compressed = Patterns(value->strings());
    }
    if (const auto value = document.find("alignment")) {
        description.alignment = value->integer(1, 32768);
        if (!std::has_single_bit(description.alignment)) {
            value->fail("'alignment' must be a power of two");
        }
    }
    return description;
}

catalog::Digest read_digest(const std::string& hex) {
    return {std::stoull(hex.substr(0, 16), nullptr, 16), std::stoull(hex.substr(16), nullptr, 16)};
}

CatalogWriter::Entry entry_of(const sdk::Input& input) {
    CatalogWriter::Entry entry{
        read_digest(input.asset_id), input.sub_id, input.source, input.path, input.type, input.label, input.size,
        read_digest(input.hash)};
    for (const sdk::Input::Reference& reference : input.dependencies) {
        entry.dependencies.emplace_back(read_digest(reference.asset_id), reference.sub_id);
    }
    return entry;
}

/// A seed that matches nothing is nearly always a slip, and would show only when the game misses a file.
void warn_of_idle_seeds(sdk::ProcessJob& request, const std::vector<std::string>& seeds) {
    for (const std::string& seed : seeds) {
        const Glob glob(seed);
        const auto comes_from_it = [&](const sdk::Input& input) {
            return input.source == seed || glob.matches(input.source);
        };
        if (Glob::has_wildcards(seed) && std::ranges::none_of(request.inputs, comes_from_it)) {
            request.warn("'" + seed + "' matches no asset");
        }
    }
}

} // namespace

void declare_selection(sdk::CreateJobs& request) {
    const Description description = read_description(request);
    sdk::Job job{.products = {{.path = request.source + std::string(Contents::suffix),
                               .type = std::string(contents_type),
                               .intermediate = true}}};
    for (const std::string& seed : description.seeds) {
        job.dependencies.push_back({.source = seed, .closure = true});
    }
    for (const std::string& other : description.other_packs) {
        job.dependencies.push_back({.source = other, .product_type = std::string(contents_type)});
    }
    request.jobs.push_back(std::move(job));
}

void select_members(sdk::ProcessJob& request) {
    const Description description = read_description(request);
    warn_of_idle_seeds(request, description.seeds);
    std::set<std::pair<std::string, sdk::SubId>> elsewhere;
    for (const sdk::Input& input : request.inputs) {
        const auto names_it = [&](const std::string& other) {
            return other == input.source || Glob(other).matches(input.source);
        };
        if (input.type == contents_type && std::ranges::any_of(description.other_packs, names_it)) {
            for (const Contents::Member& member : read_contents(input.file).members) {
                elsewhere.emplace(member.source, member.sub_id);
            }
        }
    }

    Contents contents{.path = description.path, .alignment = description.alignment};
    CatalogWriter catalog(request.inputs.size());
    for (const sdk::Input& input : request.inputs) {
        if (!art::is_intermediate(request, input) && input.type != formats::pack_product_type &&
            !elsewhere.contains({input.source, input.sub_id})) {
            contents.members.push_back({input.source, input.sub_id, description.compressed.matches(input.path)});
            catalog.add(entry_of(input));
        }
    }
    contents.catalog = catalog.finish();
    request.write(0, formats::encode(contents));
}

} // namespace assetninja::pack
