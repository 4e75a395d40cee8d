// Makes a KTX2 file for each use of an image, or of the images that a .texture file names.
#include "builders/common/sources.hpp"
#include "builders/common/stock.hpp"
#include "builders/texture/blocks.hpp"
#include "builders/texture/ktx2.hpp"
#include "builders/texture/mips.hpp"
#include "builders/texture/name_facts.hpp"
#include "builders/texture/ready_made.hpp"

#include <assetninja/glob.hpp>

#include <nlohmann/json.hpp>

namespace {

using namespace assetninja;
using namespace assetninja::texture;

bool is_ready_made(const std::string& extension) {
    return extension == ".ktx2" || extension == ".dds";
}

void create_jobs(sdk::CreateJobs& request) {
    const Options options = read_options(request);
    const std::string extension = art::extension_of(request.source);
    const std::string type(extension == ".dds" ? formats::dds_product_type : formats::texture_product_type);
    if (is_ready_made(extension)) {
        request.jobs.push_back({.products = {{.path = request.source, .type = type}}});
        return;
    }
    for (const std::string& image : read_recipe(request).images) {
        if (image != request.source) {
            request.hints.push_back(
                {.source = Glob::has_wildcards(image) ? Glob::escape(image) : image, .consumed = true});
        }
    }
    std::vector<sdk::Product> products{{.path = request.source + ".ktx2", .type = type}};
    for (const Usage usage : options.usages) {
        const std::string label(name_of(usage));
        if (usage == options.usages.front()) {
            // Whoever asks for the colour by its label need not know how a material blends.
            products.front().label = usage == Usage::opaque_color ? name_of(Usage::color) : name_of(usage);
        } else {
            products.push_back({.path = request.source + "." + label + ".ktx2", .type = type, .label = label});
        }
    }
    request.jobs.push_back({.products = std::move(products),
                            .parameters = Value::wrap({{"name", NameFacts(request.source).describe()}}, "parameters"),
                            .movable = extension != ".texture"});
}

void write_texture(const std::filesystem::path& path, Assembly assembly, const Options& options, sdk::Request& request,
                   Workers& workers) {
    Choice choice = choose(assembly, options, request);
    const std::vector<Image> levels = make_levels(std::move(assembly), choice, options, workers);
    if (choice.may_be_bc1 && is_good_in_bc1(levels.front(), options.quality, workers)) {
        choice.format = format_named("bc1");
    }
    write_ktx2(path, levels, choice, options, workers);
}

void process_job(sdk::ProcessJob& request) {
    Workers workers([&](unsigned wanted) { return request.spare_cores(wanted); });
    const MemoryReserver reserver([&](uint64_t bytes) { request.reserve_memory(bytes); });
    if (const std::string extension = art::extension_of(request.source); is_ready_made(extension)) {
        std::string bytes = art::read_content(request, request.source);
        if (extension == ".dds") {
            check_dds(bytes);
        } else {
            bytes = check_ktx2(std::move(bytes), workers);
        }
        request.write(0, bytes);
        return;
    }
    const Options options = read_options(request);
    const Recipe recipe = read_recipe(request);
    std::vector<Decoded> images = read_images(recipe, options, request, workers);
    const std::vector<sdk::Product>& products = request.job.products;
    for (size_t i = 0; i < products.size(); ++i) {
        const auto usage = options.usages.empty() ? std::nullopt : std::optional(options.usages[i]);
        // The last use takes the images themselves, so that most are never copied.
        std::vector<Decoded> own = i + 1 < products.size() ? images : std::exchange(images, {});
        write_texture(request.output(products[i].sub_id),
                      assemble(std::move(own), recipe, usage, options, request, workers), options, request, workers);
    }
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + LIBRARY_VERSIONS});
}
