#include "builders/atlas/pages.hpp"

#include "builders/atlas/description.hpp"
#include "builders/atlas/sprites.hpp"
#include "builders/texture/ktx2.hpp"
#include "builders/texture/mips.hpp"

namespace assetninja::atlas {
namespace {

/// Copies the sprite's rectangle, and repeats its outermost texels around it.
void paint(SpritePicture& page, const Sprite& sprite, const SpritePicture& picture, uint32_t extrusion) {
    if (picture.width != sprite.full_width || picture.height != sprite.full_height) {
        throw Error("the image has changed since it was measured", sprite.source);
    }
    for (uint32_t y = 0; y < sprite.height + 2 * extrusion; ++y) {
        const uint32_t row = std::clamp(y, extrusion, extrusion + sprite.height - 1) - extrusion;
        const auto* from = picture.row(sprite.offset_y + row) + sprite.offset_x;
        auto* to = page.row(sprite.y - extrusion + y) + sprite.x - extrusion;
        to = std::fill_n(to, extrusion, from[0]);
        to = std::copy_n(from, sprite.width, to);
        std::fill_n(to, extrusion, from[sprite.width - 1]);
    }
}

/// A user's file may have the extension of a plan, and must not make this builder write outside a page.
PagePlan read_plan(const sdk::Request& request) {
    auto plan = read_intermediate<PagePlan>(request.file);
    const auto fits = [](uint64_t start, uint64_t length, uint64_t room) {
        return length > 0 && start + length <= room;
    };
    const auto is_in_place = [&](const Sprite& sprite) {
        return sprite.page < plan.pages.size() && std::min(sprite.x, sprite.y) >= plan.extrusion &&
               fits(uint64_t{sprite.x} + plan.extrusion, sprite.width, plan.pages[sprite.page].width) &&
               fits(uint64_t{sprite.y} + plan.extrusion, sprite.height, plan.pages[sprite.page].height) &&
               fits(sprite.offset_x, sprite.width, sprite.full_width) &&
               fits(sprite.offset_y, sprite.height, sprite.full_height);
    };
    if (!std::ranges::all_of(plan.sprites, is_in_place)) {
        throw Error("a sprite lies outside its page");
    }
    for (const formats::Atlas::Page& page : plan.pages) {
        texture::check_size(page.width, page.height);
    }
    return plan;
}

} // namespace

void declare_pages(sdk::CreateJobs& request) {
    for (const formats::Atlas::Page& page : read_plan(request).pages) {
        const auto number = static_cast<sdk::SubId>(request.jobs.size());
        request.jobs.push_back({.key = "page " + std::to_string(number),
                                .products = {{.path = page.path,
                                              .type = std::string(formats::texture_product_type),
                                              .label = "page/" + std::to_string(number),
                                              .sub_id = number}}});
    }
}

void paint_page(sdk::ProcessJob& request) {
    const sdk::SubId number = request.job.products.at(0).sub_id;
    PagePlan plan = read_plan(request);
    std::erase_if(plan.sprites, [&](const Sprite& sprite) { return sprite.page != number; });
    request.settings = Value::parse(plan.settings, "settings");
    const texture::Options options = read_page_options(request);
    texture::Workers workers([&](unsigned wanted) { return request.spare_cores(wanted); });
    const texture::MemoryReserver reserver([&](uint64_t bytes) { request.reserve_memory(bytes); });

    SpritePicture page(plan.pages.at(number).width, plan.pages.at(number).height);
    std::ranges::fill(page.texels, texture::Texel<uint8_t>{});
    read_pictures(plan.sprites, options, request, workers, [&](size_t i, const SpritePicture& picture) {
        paint(page, plan.sprites[i], picture, plan.extrusion);
    });
    // The job that measured a sprite has given its warnings already.
    std::erase_if(request.diagnostics, [](const Diagnostic& said) { return said.severity == Severity::warning; });

    // With no known use, a page keeps every texel unless the settings ask for blocks.
    texture::Assembly assembly{std::move(page), texture::Shape::flat, {texture::Usage::color, false}, false};
    const texture::Choice choice = texture::choose(assembly, options, request);
    texture::write_ktx2(request.output(number), texture::make_levels(std::move(assembly), choice, options, workers),
                        choice, options, workers);
}

} // namespace assetninja::atlas
