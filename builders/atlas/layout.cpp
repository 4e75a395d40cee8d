#include "builders/atlas/layout.hpp"

#include "builders/atlas/description.hpp"
#include "builders/atlas/packing.hpp"
#include "builders/texture/format.hpp"

#include <assetninja/glob.hpp>

namespace assetninja::atlas {
namespace {

/// A sprite's path chooses its share, so a repainted one has only that share measured again.
constexpr sdk::SubId share_count = 8;

constexpr sdk::SubId plan_id = 1;
constexpr sdk::SubId list_id = 2;
constexpr sdk::SubId first_share_id = 3;

std::string path_of_plan(const sdk::Request& request) {
    return request.source + std::string(PagePlan::suffix);
}

sdk::Product make_part(const sdk::Request& request, const std::string& name, sdk::SubId sub_id) {
    return {
        .path = request.source + "." + name + std::string(SpriteList::suffix), .sub_id = sub_id, .intermediate = true};
}

/// Editors and macOS leave files with an image's extension beside the real ones.
bool is_hidden(const std::string& path) {
    return path[path.rfind('/') + 1] == '.';
}

std::string describe_clash(const std::string& first, const std::string& second, const std::string& name) {
    return "'" + first + "' and '" + second + "' would both be the sprite '" + name + "'" +
           note("rename one, or match both with one glob from a folder above them");
}

/// As in the build's own scan, no pattern brings back what is in an excluded folder, and none is about intermediates.
bool is_excluded(sdk::Request& request, const std::string& path, const Patterns& exclude) {
    bool matches = exclude.matches(path);
    for (size_t end = path.find('/'); !matches && end != path.npos; end = path.find('/', end + 1)) {
        matches = exclude.matches(std::string_view(path).substr(0, end), /*is_folder=*/true);
    }
    return matches && request.find(path) != request.source_dirs.back() / sdk::to_path(path);
}

void warn_of_no_effect(sdk::Request& request, const Selection& selection, const std::string& complaint) {
    request.diagnostics.push_back(selection.item.diagnostic(
        Severity::warning, "'" + selection.item.string() + "' " + complaint +
                               note("a path counts from the source folder, unless it starts with './'")));
}

/// Returns the paths of the images, each with the item that has chosen it.
std::vector<std::pair<std::string, const Selection*>>
choose_images(sdk::Request& request, const Description& description, const Patterns& exclude) {
    std::vector<std::pair<std::string, const Selection*>> chosen;
    for (const Selection& selection : description.selections) {
        std::set<std::string> paths;
        for (const std::string& glob : selection.globs) {
            std::ranges::remove_copy_if(request.glob(glob), std::inserter(paths, paths.end()), is_hidden);
        }
        const bool is_exact = !Glob::has_wildcards(selection.item.string());
        const size_t excluded =
            std::erase_if(paths, [&](const std::string& path) { return is_excluded(request, path, exclude); });
        if (selection.leaves_out) {
            if (std::erase_if(chosen, [&](const auto& image) { return paths.contains(image.first); }) + excluded == 0) {
                warn_of_no_effect(request, selection, "leaves out no image of the items before it");
            }
            continue;
        }
        if (paths.empty() && is_exact) {
            selection.item.fail(excluded > 0 ? "EXCLUDE leaves out the image '" + selection.globs.front() + "'"
                                             : "cannot find the image '" + selection.globs.front() + "'");
        }
        if (paths.empty()) {
            warn_of_no_effect(request, selection,
                              excluded > 0 ? "matches only images that EXCLUDE leaves out" : "matches no image");
        }
        for (const std::string& path : paths) {
            chosen.emplace_back(path, &selection);
        }
    }
    return chosen;
}

void list_sprites(sdk::ProcessJob& request, const Description& description, const Patterns& exclude) {
    std::map<std::string, std::string> sources_by_name;
    for (const auto& [path, selection] : choose_images(request, description, exclude)) {
        const std::string name = path.substr(0, path.rfind('.')).substr(selection->folder.size());
        if (const std::string& first = sources_by_name.try_emplace(name, path).first->second; first != path) {
            selection->item.fail(describe_clash(first, path, name));
        }
    }
    SpriteList list;
    for (const auto& [name, source] : sources_by_name) {
        list.sprites.push_back({{.name = name}, source});
    }
    request.write(list_id, formats::encode(list));
}

void measure_share(sdk::ProcessJob& request, const Description& description) {
    const sdk::SubId own_id = request.job.products.at(0).sub_id;
    auto share = read_intermediate<SpriteList>(request.input(request.source, list_id).file);
    std::erase_if(share.sprites, [&](const Sprite& sprite) {
        return first_share_id + (sdk::sub_id_for(sprite.source) >> 8U) % share_count != own_id;
    });
    texture::Workers workers([&](unsigned wanted) { return request.spare_cores(wanted); });
    read_pictures(
        share.sprites, read_page_options(request), request, workers,
        [&](size_t i, const SpritePicture& picture) { measure(share.sprites[i], picture, description.trims); });
    request.write(own_id, formats::encode(share));
}

uint32_t block_side_of(const texture::Options& options) {
    if (options.names_format()) {
        return texture::format_named(options.format).block_side;
    }
    return options.format == "compressed" ? 4 : 1;
}

void lay_out(sdk::ProcessJob& request, const Description& description) {
    PagePlan plan{.settings = to_text(request.settings.json()), .extrusion = description.extrusion};
    for (const sdk::Input& share : request.inputs) {
        std::ranges::move(read_intermediate<SpriteList>(share.file).sprites, std::back_inserter(plan.sprites));
    }
    std::ranges::sort(plan.sprites, {}, &Sprite::name);
    plan.pages = pack(plan.sprites, {description.page_size, description.padding, description.extrusion,
                                     block_side_of(read_page_options(request))});
    for (size_t i = 0; i < plan.pages.size(); ++i) {
        plan.pages[i].path = request.source + "." + std::to_string(i) + ".ktx2";
    }
    request.write(plan_id, formats::encode(plan));
    request.write(formats::Atlas::sub_id,
                  formats::encode(formats::Atlas{plan.pages, {plan.sprites.begin(), plan.sprites.end()}}));
    if (!plan.pages.empty()) {
        request.product_dependencies.push_back({.source = path_of_plan(request), .from = formats::Atlas::sub_id});
    }
}

} // namespace

void declare_layout(sdk::CreateJobs& request) {
    take_exclude_patterns(request);
    read_page_options(request);
    for (const Selection& selection : read_description(request).selections) {
        for (const std::string& glob : selection.globs) {
            request.hints.push_back(
                {.source = (selection.leaves_out ? "!" : "") + glob, .consumed = !selection.leaves_out});
        }
    }
    request.jobs.push_back({.key = "list", .products = {make_part(request, "list", list_id)}});
    sdk::JobDependency shares{.source = request.source};
    for (sdk::SubId i = 0; i < share_count; ++i) {
        request.jobs.push_back({.key = "measure " + std::to_string(i),
                                .products = {make_part(request, std::to_string(i), first_share_id + i)},
                                .dependencies = {{.source = request.source, .sub_ids = {list_id}}}});
        shares.sub_ids.push_back(first_share_id + i);
    }
    request.jobs.push_back(
        {.key = "layout",
         .products = {{.path = request.source + ".layout", .type = std::string(formats::Atlas::product_type)},
                      {.path = path_of_plan(request), .sub_id = plan_id, .intermediate = true}},
         .dependencies = {shares}});
}

void run_layout_job(sdk::ProcessJob& request) {
    const Patterns exclude(take_exclude_patterns(request));
    const Description description = read_description(request);
    if (request.job.key == "list") {
        list_sprites(request, description, exclude);
    } else if (request.job.key == "layout") {
        lay_out(request, description);
    } else {
        measure_share(request, description);
    }
}

} // namespace assetninja::atlas
