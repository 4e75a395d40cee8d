#include "builders/texture/options.hpp"

#include "builders/texture/format.hpp"
#include "builders/texture/zstd_frame.hpp"

#include <algorithm>
#include <set>

namespace assetninja::texture {
namespace {

/// `names` are in the order of the enumerators.
template <typename Enum>
Enum read_enum(const Value& value, const std::vector<std::string>& names) {
    return static_cast<Enum>(std::ranges::find(names, value.one_of(names)) - names.begin());
}

std::vector<Usage> read_usages(const Value& value) {
    std::set<Usage> usages;
    for (const Value& item : value.is_list() ? value.items() : std::vector{value}) {
        usages.insert(
            read_enum<Usage>(item, {formats::texture_usage_names.begin(), formats::texture_usage_names.end()}));
    }
    return {usages.begin(), usages.end()};
}

std::string read_format(const Value& value) {
    std::vector<std::string> names{"auto", "compressed", "uncompressed"};
    for (const Format& format : all_formats()) {
        names.emplace_back(format.name);
    }
    return value.one_of(names);
}

Grid read_grid(const Value& value) {
    const std::vector<Value> items = value.items();
    if (items.size() != 2) {
        value.fail("'grid' must be two numbers: the columns and the rows");
    }
    return {static_cast<uint32_t>(items[0].integer(1, most_slices)),
            static_cast<uint32_t>(items[1].integer(1, most_slices))};
}

} // namespace

Options read_options(const sdk::Request& request) {
    const Value& settings = request.settings;
    settings.allow_keys({"alpha_cutoff", "bleed", "family", "format", "grid", "max_size", "mips", "normal_convention",
                         "premultiply", "quality", "shape", "usage", "use_metadata", "zstd"});
    Options options{.is_mobile =
                        request.platform == "mobile" || request.platform == "android" || request.platform == "ios"};
    options.prefers_astc = options.is_mobile;
    if (const auto value = settings.find("usage")) {
        options.usages = read_usages(*value);
    }
    if (const auto value = settings.find("format")) {
        options.format = read_format(*value);
    }
    if (const auto value = settings.find("family")) {
        options.prefers_astc = value->one_of({"astc", "bc"}) == "astc";
    }
    if (const auto value = settings.find("max_size")) {
        options.max_size = value->integer(1, largest_side);
    }
    if (const auto value = settings.find("mips")) {
        options.mips = value->boolean();
    }
    if (const auto value = settings.find("quality")) {
        options.quality = read_enum<Quality>(*value, {"fastest", "fast", "medium", "thorough"});
    }
    if (const auto value = settings.find("alpha_cutoff")) {
        if (value->number() <= 0 || value->number() > 1) {
            value->fail("'alpha_cutoff' must be above 0 and at most 1");
        }
        options.alpha_cutoff = static_cast<float>(value->number());
    }
    if (const auto value = settings.find("bleed")) {
        options.bleeds = value->boolean();
    }
    if (const auto value = settings.find("premultiply")) {
        options.premultiplies = value->boolean();
    }
    if (const auto value = settings.find("use_metadata")) {
        options.uses_metadata = value->boolean();
    }
    if (const auto value = settings.find("normal_convention")) {
        options.is_directx = value->one_of({"opengl", "directx"}) == "directx";
    }
    if (const auto value = settings.find("shape")) {
        options.shape = read_enum<Shape>(*value, {"2d", "cube", "array", "volume"});
    }
    if (const auto value = settings.find("grid")) {
        options.grid = read_grid(*value);
    }
    if (const auto value = settings.find("zstd")) {
        options.zstd =
            value->is_boolean() ? (value->boolean() ? usual_zstd_level : 0) : static_cast<int>(value->integer(0, 19));
    }
    return options;
}

} // namespace assetninja::texture
