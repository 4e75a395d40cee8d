#include "builders/copy/named_files.hpp"

#include "builders/common/sources.hpp"

namespace assetninja::copy {
namespace {

constexpr uint64_t max_size = uint64_t{256} << 20U;

bool ends_in(const std::string& name, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

/// `is_expected` says that files with this extension are made to name others, so that failing to read one is news.
Mentions read_mentions(sdk::Request& request, const std::string& name, bool is_expected) {
    const auto give_up = [&](const std::string& cause) {
        if (is_expected) {
            request.warn(cause + ", so the files that it names may not ship with it");
        }
        return Mentions();
    };
    std::error_code unreadable;
    if (const uint64_t size = std::filesystem::file_size(request.file, unreadable); !unreadable && size > max_size) {
        return give_up("the file is larger than 256 MiB");
    }
    const std::string bytes = sdk::read_file(request.file);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return give_up("the file is UTF-16 and not UTF-8");
    }
    const std::string_view text = std::string_view(bytes).substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    const size_t start = text.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos) {
        return {};
    }
    if (text[start] == '<') {
        return read_xml_mentions(text);
    }
    if (text[start] == '{' || ends_in(name, {".json"})) {
        std::optional<Mentions> mentions = read_json_mentions(text, request.source);
        return mentions ? std::move(*mentions) : give_up("the file is not valid JSON");
    }
    return ends_in(name, {".atlas", ".atlas.txt"}) ? read_spine_mentions(text) : read_font_mentions(text);
}

/// Returns the source path, or nothing for a name that stands for no file of the game's.
std::optional<std::string> locate(const Mention& mention, const std::string& source) {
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
    if (has_drive || name.starts_with('/')) {
        if (mention.kind != Mention::Kind::sheet_image) {
            fail("is an absolute path");
        }
        name.erase(0, name.rfind('/') + 1);
    }
    std::string path = sdk::beside(source, name);
    if (path.starts_with("../")) {
        fail("is outside the source folders");
    }
    if (path.empty() || path == "." || path == ".." || path.ends_with('/')) {
        fail("is a folder");
    }
    return path;
}

} // namespace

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
    const std::string name = art::lower_case(request.source);
    const bool is_expected = ends_in(name, {".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".ldtk", ".ldtkl", ".fnt",
                                            ".atlas", ".atlas.txt", ".tpsheet"});
    if (!is_expected && !ends_in(name, {".json", ".xml", ".plist", ".world"})) {
        return {};
    }
    std::map<std::string, NamedFile> by_path;
    for (const Mention& mention : read_mentions(request, name, is_expected)) {
        if (const auto path = locate(mention, request.source); path && path != request.source) {
            by_path.try_emplace(*path, NamedFile{*path, mention.kind != Mention::Kind::document, mention.line});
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
