#include "builders/model/jobs.hpp"

#include "builders/common/sources.hpp"
#include "builders/model/compress_animations.hpp"
#include "builders/model/extensions.hpp"
#include "builders/model/fbx/fbx.hpp"
#include "builders/model/materials.hpp"
#include "builders/model/mesh.hpp"
#include "builders/model/nodes.hpp"
#include "builders/model/obj/obj.hpp"
#include "builders/model/references.hpp"

namespace assetninja::model {
namespace {

Document read_gltf(sdk::Request& request) {
    std::string bytes = art::read_content(request, request.source);
    if (bytes.starts_with("glTF")) {
        return {request, std::move(bytes)};
    }
    if (art::extension_of(request.source) == ".glb" && !bytes.starts_with('{')) {
        throw Error("this is not a GLB file, though its name says so");
    }
    return {request, request.read_text(request.source)};
}

Document read_model(sdk::Request& request, const Options& options, Detail detail) {
    const std::string extension = art::extension_of(request.source);
    if (extension == ".obj" || extension == ".fbx") {
        return extension == ".obj" ? read_obj(request, options, detail) : read_fbx(request, detail);
    }
    Document document = read_gltf(request);
    remove_unknown_extensions(document, options);
    remove_empty_primitives(document);
    remove_empty_slots(document);
    remove_idle_channels(document);
    return document;
}

/// Those of the main job that are shipped, but for the scene.
std::vector<sdk::Product> list_geometry(const Parts& parts) {
    std::vector<sdk::Product> products = parts.skins;
    products.insert(products.end(), parts.animations.begin(), parts.animations.end());
    for (const std::vector<sdk::Product>& levels : parts.meshes) {
        products.insert(products.end(), levels.begin(), levels.end());
    }
    return products;
}

void create_jobs(sdk::CreateJobs& request) {
    const Options options = read_options(request.settings);
    const Document document = read_model(request, options, Detail::outline);
    const Parts parts = name_parts(document, request.source, options);
    sdk::Job job{.products = list_geometry(parts)};
    job.products.push_back(parts.scene);
    for (const auto& [number, image] : parts.images) {
        job.products.push_back(image);
    }
    request.jobs.push_back(std::move(job));
    declare_materials(request, document, parts);
    for (const std::string& file : document.is_imported ? document.side_files : document.buffer_files()) {
        if (!file.starts_with("../")) {
            request.hints.push_back({.source = file, .consumed = true});
        }
    }
}

void write_images(sdk::ProcessJob& request, Document& document, const Parts& parts) {
    for (size_t i = 0; i < document.list("images").size(); ++i) {
        const Json& image = document.at("images", i);
        if (const auto product = parts.images.find(i); product != parts.images.end()) {
            request.write(product->second.sub_id, image.contains("uri") ? decode_data_uri(image.at("uri"))
                                                                        : document.view(image.at("bufferView")));
        } else if (is_embedded(image)) {
            document.losses.insert("the embedded image " + std::to_string(i) + ", which no material shows");
        }
    }
}

void process_job(sdk::ProcessJob& request) {
    const Options options = read_options(request.settings);
    if (request.job.key == materials_job) {
        return write_materials(request, options);
    }
    Document document = read_model(request, options, Detail::whole);
    const Parts parts = name_parts(document, request.source, options);
    for (size_t i = 0; i < parts.meshes.size(); ++i) {
        write_mesh(request, document, parts, i, options);
    }
    for (size_t i = 0; i < parts.skins.size(); ++i) {
        request.write(parts.skins[i].sub_id, make_skin(document, document.at("skins", i)));
    }
    if (options.compress) {
        compress_animations(document);
    }
    for (size_t i = 0; i < parts.animations.size(); ++i) {
        request.write(parts.animations[i].sub_id,
                      make_animation(document, document.at("animations", i), options.compress));
    }
    write_images(request, document, parts);
    request.write(parts.scene.sub_id, make_scene(document, parts));
    for (const sdk::Product& product : list_geometry(parts)) {
        request.product_dependencies.push_back({request.source, product.sub_id, parts.scene.sub_id});
    }
    for (const std::string& loss : document.losses) {
        request.warn("the products leave out " + loss);
    }
    for (const std::string& guess : document.guesses) {
        request.warn(guess);
    }
}

/// The JSON library's errors are all of a missing key or a wrong type.
template <typename Request>
void blaming_the_source(void (*answer)(Request&), Request& request) {
    try {
        answer(request);
    } catch (const Json::exception& error) {
        const std::string message = error.what();
        throw Error("this is not valid glTF: " + message.substr(message.find("] ") + 2));
    }
}

} // namespace

void declare_jobs(sdk::CreateJobs& request) {
    blaming_the_source(create_jobs, request);
}

void run_job(sdk::ProcessJob& request) {
    blaming_the_source(process_job, request);
}

} // namespace assetninja::model
