#include "builders/copy/named_files.hpp"

#include "builders/common/sources.hpp"

namespace assetninja::copy {
namespace {

constexpr uint64_t max_size = uint64_t{256} << 20U;

bool ends_in(const std::string& name, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

/// Files with these extensions are made to name others, so that failing to read one is news. `name` is in lower case.
bool is_expected(const std::string& name) {
    return ends_in(name, {".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".ldtk", ".ldtkl", ".fnt", ".atlas",
                          ".atlas.txt", ".tpsheet"});
}

/// Returns nothing for broken JSON that may name files.
std::optional<Mentions> parse(std::string_view bytes, const std::string& source, const std::string& name) {
    std::string_view text = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    const std::string_view start = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (start.empty()) {
        return Mentions();
    }
    if (name.ends_with(".lua")) {
        return read_lua_mentions(text);
    }
    if (start.starts_with('<')) {
        return read_xml_mentions(text);
    }
    if (start.starts_with('{') || start.starts_with("//") || start.starts_with("/*") || name.ends_with(".json")) {
        return read_json_mentions(text, source, is_expected(name));
    }
    if (ends_in(name, {".atlas", ".atlas.txt"}) || (name.ends_with(".pack") && text.find("format:") != text.npos)) {
        return read_spine_mentions(text);
    }
    return is_expected(name) || start.starts_with("info face=") ? read_font_mentions(text) : Mentions();
}

Mentions read_mentions(sdk::Request& request) {
    const std::string name = art::lower_case(request.source);
    const auto give_up = [&](const std::string& cause, bool is_news) {
        if (is_news) {
            request.warn(cause + ", so the files that it names may not ship with it");
        }
        return Mentions();
    };
    std::error_code unreadable;
    if (const uint64_t size = std::filesystem::file_size(request.file, unreadable); !unreadable && size > max_size) {
        return give_up("the file is larger than 256 MiB", is_expected(name));
    }
    std::string bytes = sdk::read_file(request.file);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        std::erase(bytes.erase(0, 2), '\0'); // The keys by which a tool's file is known are all ASCII.
        const std::optional<Mentions> mentions = parse(bytes, request.source, name);
        return give_up("the file is UTF-16 and not UTF-8", is_expected(name) || !mentions || !mentions->empty());
    }
    std::optional<Mentions> mentions = parse(bytes, request.source, name);
    return mentions ? std::move(*mentions) : give_up("the file is not valid JSON", true);
}

/// A sheet keeps the name under which its image was exported, though both may have been moved or renamed since.
/// Returns the first of the likely places that has the image. `path` is where the sheet says that it is.
std::optional<std::string> find_sheet_image(sdk::Request& request, const std::string& path, bool is_only_image) {
    const std::filesystem::path file_name = sdk::to_path(path).filename();
    std::string neighbour = sdk::beside(request.source, sdk::to_utf8(file_name));
    const std::string namesake =
        request.source.substr(0, request.source.rfind('.')) + sdk::to_utf8(file_name.extension());
    if (!path.starts_with("../") && request.find(path)) {
        return path;
    }
    if (!has_image_extension(path)) {
        return std::nullopt;
    }
    if (request.find(neighbour)) {
        return neighbour;
    }
    // A name in the wrong letter case is a mistake to report, and not a renamed file.
    const bool is_renamed = is_only_image && art::lower_case(namesake) != art::lower_case(neighbour);
    return is_renamed && request.find(namesake) ? std::optional(namesake) : std::nullopt;
}

/// Returns the source path, or nothing for a name that stands for no file of the game's.
std::optional<std::string> locate(sdk::Request& request, const Mention& mention, bool is_only_one) {
    const std::string& source = request.source;
    std::string name = mention.name;
    std::ranges::replace(name, '\\', '/');
    const bool has_drive = name.find(":/") == 1;
    const bool has_scheme = !has_drive && name.find(':') < name.find('/'); // as in "data:", or Tiled's own ":/"
    if (name.empty() || has_scheme) {
        return std::nullopt;
    }
    const auto fail = [&](const std::string& cause) {
        throw Error(
            "'" + mention.name + "' " + cause + ", so it cannot ship under that name" +
                note("move it into the source folder and save this file again, or set copy.named_files to false"),
            source, mention.line);
    };
    const bool is_absolute = has_drive || name.starts_with('/');
    if (mention.kind == Mention::Kind::other) {
        const std::string path = sdk::beside(source, name);
        return !is_absolute && !path.starts_with("../") && request.find(path) ? std::optional(path) : std::nullopt;
    }
    if (is_absolute) {
        if (mention.kind != Mention::Kind::sheet_image) {
            fail("is an absolute path");
        }
        name.erase(0, name.rfind('/') + 1);
    }
    std::string path = sdk::beside(source, name);
    if (mention.kind == Mention::Kind::sheet_image) {
        path = find_sheet_image(request, path, is_only_one).value_or(path);
    }
    if (path.starts_with("../")) {
        fail("is outside the source folders");
    }
    if (path.empty() || path == "." || path == ".." || path.ends_with('/')) {
        fail("is a folder");
    }
    return path;
}

} // namespace

bool may_name_files(const std::string& path) {
    const std::string name = art::lower_case(path);
    return is_expected(name) || ends_in(name, {".json", ".xml", ".plist", ".world", ".txt", ".lua", ".pack"});
}

Mention::Kind kind_of_property(std::string_view value) {
    return has_image_extension(value) ? Mention::Kind::image : Mention::Kind::other;
}

bool has_image_extension(std::string_view name) {
    return ends_in(art::lower_case(std::string(name)),
                   {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".gif", ".tif", ".tiff", ".qoi", ".svg", ".dds",
                    ".ktx", ".ktx2", ".pvr", ".astc", ".basis"});
}

int count_line_ends(std::string_view text) {
    int count = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        count += text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n") ? 1 : 0;
    }
    return count;
}

std::vector<NamedFile> find_named_files(sdk::Request& request) {
    if (!may_name_files(request.source)) {
        return {};
    }
    const Mentions mentions = read_mentions(request);
    std::map<std::string, NamedFile> by_path;
    for (const Mention& mention : mentions) {
        if (const auto path = locate(request, mention, mentions.size() == 1); path && path != request.source) {
            if (const auto known = by_path.find(*path);
                known == by_path.end() || known->second.kind == Mention::Kind::other) {
                by_path[*path] = {*path, mention.kind, mention.line};
            }
        }
    }
    std::vector<NamedFile> files;
    files.reserve(by_path.size());
    for (auto& [path, file] : by_path) {
        files.push_back(std::move(file));
    }
    return files;
}

} // namespace assetninja::copy
