#include "builders/atlas/description.hpp"

#include "builders/common/sources.hpp"

#include <assetninja/glob.hpp>

#include <nlohmann/json.hpp>

namespace assetninja::atlas {
namespace {

const std::vector<std::string> image_extensions{".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".tga", ".bmp"};

/// Makes ".[pP][nN][gG]" of ".png".
std::string in_any_case(std::string_view extension) {
    std::string glob = ".";
    for (const char letter : extension.substr(1)) {
        glob += {'[', letter, static_cast<char>(letter - 'a' + 'A'), ']'};
    }
    return glob;
}

/// Returns the source path for `text`, which is `item` without its '!'.
std::string read_path(const Value& item, const std::string& text, const std::string& source) {
    try {
        return art::read_reference(Value::parse(to_text(Json(text)), source), source);
    } catch (const Error& error) {
        item.fail(error.what());
    }
}

/// The sprites are consumed, so a glob that matched other files too would keep those from shipping.
Selection read_selection(const Value& item, const std::string& source) {
    const bool leaves_out = item.string().starts_with('!');
    const std::string text = item.string().substr(leaves_out ? 1 : 0);
    const std::string path = read_path(item, text, source);
    const std::string extension = art::extension_of(path);
    const bool names_images = std::ranges::count(image_extensions, extension) > 0;
    if (!names_images && !path.ends_with('*')) {
        item.fail("'" + item.string() + "' names no image" +
                  note("end it with an image's extension, such as '.png', or with '/**' for all that a folder has"));
    }
    // The file's own folder may have characters in its name that a glob would take for wildcards.
    size_t plain_size = 0;
    if (text.starts_with('.')) {
        const auto common = static_cast<size_t>(std::ranges::mismatch(path, source).in1 - path.begin());
        plain_size = std::string_view(path).substr(0, common).rfind('/') + 1;
    }
    Selection selection{
        item, path.substr(0, path.rfind('/', path.find_first_of("*?[", plain_size)) + 1), {}, leaves_out};
    std::string glob = Glob::escape(path.substr(0, plain_size)) + path.substr(plain_size);
    if (names_images) {
        selection.globs = {Glob::has_wildcards(item.string())
                               ? glob.substr(0, glob.size() - extension.size()) + in_any_case(extension)
                               : glob};
        return selection;
    }
    if (glob.ends_with(".*")) {
        glob.resize(glob.size() - 2);
    }
    for (const std::string& each : image_extensions) {
        selection.globs.push_back(glob + (glob.ends_with("**") ? "/*" : "") + in_any_case(each));
    }
    return selection;
}

} // namespace

Description read_description(sdk::Request& request) {
    constexpr int64_t widest_gap = 64;
    const Value document = stock::read_json(request, request.source);
    document.allow_keys({"extrude", "padding", "page_size", "sprites", "trim"});
    Description description;
    const Value list = document.at("sprites");
    for (const Value& item : list.is_list() ? list.items() : std::vector{list}) {
        description.selections.push_back(read_selection(item, request.source));
    }
    if (const auto value = document.find("trim")) {
        description.trims = value->boolean();
    }
    if (const auto value = document.find("padding")) {
        description.padding = value->integer(0, widest_gap);
    }
    if (const auto value = document.find("extrude")) {
        description.extrusion = value->integer(0, widest_gap);
    }
    if (const auto value = document.find("page_size")) {
        description.page_size = value->integer(16, texture::largest_side);
    }
    return description;
}

std::vector<std::string> take_exclude_patterns(sdk::Request& request) {
    const auto value = request.settings.find("EXCLUDE");
    if (!value) {
        return {};
    }
    Json others = request.settings.json();
    others.erase("EXCLUDE");
    request.settings = Value::wrap(std::move(others), "settings");
    return value->strings();
}

texture::Options read_page_options(const sdk::Request& request) {
    request.settings.allow_keys(
        {"bleed", "family", "format", "mips", "premultiply", "quality", "use_metadata", "zstd"});
    texture::Options options = texture::read_options(request);
    options.mips &= request.settings.find("mips").has_value(); // The smaller levels mix neighbouring sprites.
    return options;
}

} // namespace assetninja::atlas
