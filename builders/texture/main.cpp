// Makes a KTX2 file of an image for each of its uses.
#include "builders/art/sources.hpp"
#include "builders/stock/stock.hpp"
#include "builders/texture/ktx2.hpp"
#include "builders/texture/ready_made.hpp"
#include "builders/texture/texels.hpp"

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
    request.jobs.push_back({.products = std::move(products)});
}

void fit_range(Image& image, const Options& options, sdk::Request& request) {
    if (auto* picture = std::get_if<Picture<float>>(&image)) {
        const bool is_half = options.format == "rgba16f" || !options.names_format();
        if (const size_t count = clamp_values(*picture, is_half ? largest_half : 1); count > 0) {
            request.warn("clamped " + std::to_string(count) + " values that are past " +
                         (is_half ? "65504, the range of a half float," : "1, the range of " + options.format + ",") +
                         " or are not numbers");
        }
    }
}

void process_job(sdk::ProcessJob& request) {
    const std::string bytes = art::read_content(request, request.source);
    if (const std::string extension = art::extension_of(request.source); is_ready_made(extension)) {
        extension == ".dds" ? check_dds(bytes) : check_ktx2(bytes);
        request.write(0, bytes);
        return;
    }
    const Options options = read_options(request);
    Image image = decode(bytes);
    fit_range(image, options, request);
    for (size_t i = 0; i < request.job.products.size(); ++i) {
        const auto usage = options.usages.empty() ? std::nullopt : std::optional(options.usages[i]);
        const Choice choice = choose(image, usage, options, request);
        request.write(request.job.products[i].sub_id,
                      write_ktx2(make_levels(image, choice, options), choice, options.zstd));
    }
}

} // namespace

int main() {
    return sdk::serve({.patterns = stock::patterns(),
                       .create_jobs = create_jobs,
                       .process_job = process_job,
                       .version = stock::version() + LIBRARY_VERSIONS});
}
