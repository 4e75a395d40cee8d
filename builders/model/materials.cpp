#include "builders/model/materials.hpp"

#include "builders/common/sources.hpp"
#include "builders/model/extensions.hpp"
#include "builders/model/glb.hpp"
#include "builders/model/references.hpp"

#include <assetninja/formats/texture.hpp>
#include <assetninja/glob.hpp>

namespace assetninja::model {
namespace {

using formats::TextureUsage;

/// The hint for the texture builder. The specifications give sRGB to just these slots.
Json settings_for(const Slot& slot, const Json& material) {
    const std::string& key = slot.key;
    const bool is_base = key == "baseColorTexture" || key == "diffuseTexture";
    const double cutoff = material.value("alphaCutoff", 0.5);
    const std::string mode = material.value("alphaMode", "OPAQUE");
    Json settings{{"use_metadata", false}}; // glTF forbids applying an image's orientation and colour profile.
    TextureUsage usage = TextureUsage::data;
    if (is_base && mode == "MASK" && cutoff > 0 && cutoff <= 1) {
        usage = TextureUsage::cutout;
        settings["alpha_cutoff"] = cutoff;
    } else if (is_base || key.ends_with("ColorTexture") || key == "emissiveTexture" ||
               key == "specularGlossinessTexture") {
        usage = is_base && mode != "OPAQUE" ? TextureUsage::color : TextureUsage::opaque_color;
    } else if (slot.is_normal_map()) {
        usage = TextureUsage::normal;
    }
    settings["usage"].push_back(name_of(usage));
    return settings;
}

/// What the job needs to fill one slot.
Json plan_slot(sdk::CreateJobs& request, const Document& document, const Parts& parts, const Slot& slot,
               const Json& material) {
    const Json& texture = document.at("textures", slot.texture);
    const auto embedded = parts.images.find(slot.image);
    std::string reference;
    std::vector<std::string> globs;
    if (embedded != parts.images.end()) {
        reference = embedded->second.path;
        globs = {Glob::has_wildcards(reference) ? Glob::escape(reference) : reference};
    } else {
        const Json& image = document.at("images", slot.image);
        reference = image.at("uri");
        globs = document.is_imported
                    ? locate_image({image.at("library").get<std::string>(), request.source}, reference, true)
                    : locate_image({request.source}, decode_percents(reference), false);
    }
    const Json settings = settings_for(slot, material);
    for (const std::string& glob : globs) {
        request.hints.push_back({glob, Value::wrap({{"texture", settings}}, "hint")});
    }
    Json plan{{"place", slot.place.to_string()},
              {"reference", reference},
              {"globs", globs},
              {"usage", settings.at("usage").at(0)}};
    if (texture.contains("sampler")) {
        plan["sampler"] = document.at("samplers", texture.at("sampler"));
    }
    return plan;
}

/// Of the likeliest source that has any, the product for this use, or else SubId 0, or else its first.
const sdk::Input* find_texture(const sdk::ProcessJob& request, const Json& slot) {
    const auto usage = slot.at("usage").get<std::string>();
    const auto rank = [&](const sdk::Input& input) { return std::pair(input.label == usage, input.sub_id == 0); };
    for (const Json& text : slot.at("globs")) {
        const Glob glob(text.get<std::string>());
        const sdk::Input* found = nullptr;
        for (const sdk::Input& input : request.inputs) {
            if (glob.matches(input.source) && !art::is_intermediate(request, input) &&
                (found == nullptr || (input.source == found->source && rank(input) > rank(*found)))) {
                found = &input;
            }
        }
        if (found != nullptr) {
            return found;
        }
    }
    return nullptr;
}

std::string explain_missing(sdk::ProcessJob& request, const Json& slot) {
    for (const std::string& glob : slot.at("globs").get<std::vector<std::string>>()) {
        if (!Glob::has_wildcards(glob) && request.find(glob)) {
            return "the texture '" + glob + "' is there, but is not built" +
                   note("it is excluded, or no builder takes its format: export it as PNG, for example");
        }
    }
    return "cannot find the texture '" + slot.at("reference").get<std::string>() + "'" +
           note("no source that is built matches " + to_text(slot.at("globs")));
}

/// A copy keeps its source's path, and is of use only in a format that GPUs or glTF loaders read.
bool is_raw_copy(const sdk::Input& input) {
    static const std::set<std::string> usable{".dds", ".jpeg", ".jpg", ".ktx2", ".png"};
    return input.path == input.source && !usable.contains(art::extension_of(input.path));
}

size_t add_texture(Glb& glb, const Json& slot, const sdk::Input& input, const sdk::Product& material) {
    const auto path = sdk::to_path(input.path).lexically_relative(sdk::to_path(material.path).parent_path());
    Json image{{"uri", encode_percents(sdk::to_utf8(path))}};
    links_of(image) = {{"source", input.source}, {"sub_id", input.sub_id}};
    Json texture{{"source", glb.append("images", std::move(image))}};
    if (slot.contains("sampler")) {
        texture["sampler"] = glb.append("samplers", slot.at("sampler"));
    }
    return glb.append("textures", std::move(texture));
}

} // namespace

bool is_embedded(const Json& image) {
    return !image.contains("uri") || (!image.contains("library") && is_data_uri(image.at("uri")));
}

void declare_materials(sdk::CreateJobs& request, const Document& document, const Parts& parts) {
    if (parts.materials.empty()) {
        return;
    }
    Json parameters{{"start", Glb::start(document)}};
    std::set<std::string> globs;
    for (const Json& material : document.list("materials")) {
        Json slots = Json::array();
        for (const Slot& slot : list_slots(document, material)) {
            slots.push_back(plan_slot(request, document, parts, slot, material));
            globs.merge(slots.back().at("globs").get<std::set<std::string>>());
        }
        parameters["materials"].push_back({{"material", material}, {"slots", std::move(slots)}});
    }
    sdk::Job job{std::string(materials_job), parts.materials, {}, Value::wrap(std::move(parameters), "parameters")};
    for (const std::string& glob : globs) {
        job.dependencies.push_back({.source = glob, .optional = true});
    }
    request.jobs.push_back(std::move(job));
}

void write_materials(sdk::ProcessJob& request, const Options& options) {
    const Json& parameters = request.job.parameters->json();
    std::set<std::string> reported;
    for (size_t i = 0; i < request.job.products.size(); ++i) {
        const sdk::Product& product = request.job.products[i];
        const Json& plan = parameters.at("materials").at(i);
        Glb glb(parameters.at("start"));
        Json material = plan.at("material");
        for (const Json& slot : plan.at("slots")) {
            const Json::json_pointer place(slot.at("place").get<std::string>());
            if (const sdk::Input* input = find_texture(request, slot)) {
                material[place]["index"] = add_texture(glb, slot, *input, product);
                request.product_dependencies.push_back({input->source, input->sub_id, product.sub_id});
                if (is_raw_copy(*input) && reported.insert(input->source).second) {
                    request.warn("the texture '" + input->source + "' is only copied, since no builder converts it" +
                                 note("export it as PNG, for example"));
                }
                continue;
            }
            material[place.parent_pointer()].erase(place.back());
            if (reported.insert(to_text(slot.at("globs"))).second) {
                report_missing(request, options, explain_missing(request, slot));
            }
        }
        glb.append("materials", std::move(material));
        request.write(product.sub_id, glb.finish());
    }
}

} // namespace assetninja::model
