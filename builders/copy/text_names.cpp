#include "builders/common/sources.hpp"
#include "builders/copy/named_files.hpp"

namespace assetninja::copy {
namespace {

/// Calls `visit` with each line, without the spaces around it, and with its number.
void for_each_line(std::string_view text, const auto& visit) {
    for (int number = 1; !text.empty(); ++number) {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        std::string_view line = text.substr(0, end);
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        visit(line.substr(0, line.find_last_not_of(" \t") + 1), number);
        text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
}

/// After four bytes come blocks, each with a type, a size and a body. That of type 3 has names that end in a zero.
Mentions read_binary_font(std::string_view bytes) {
    Mentions mentions;
    for (uint64_t offset = 4; offset < bytes.size();) {
        std::string_view body = art::slice(bytes, offset + 5, art::load<uint32_t>(bytes, offset + 1));
        const bool has_pages = bytes[offset] == 3;
        offset += 5 + body.size();
        while (has_pages && !body.empty()) {
            const std::string_view name = body.substr(0, body.find('\0'));
            if (!name.empty()) {
                mentions.push_back({std::string(name)});
            }
            body.remove_prefix(std::min(name.size() + 1, body.size()));
        }
    }
    return mentions;
}

} // namespace

Mentions read_font_mentions(std::string_view bytes) {
    if (bytes.starts_with("BMF\x03")) {
        return read_binary_font(bytes);
    }
    Mentions mentions;
    for_each_line(bytes, [&](std::string_view line, int number) {
        constexpr std::string_view key = "file=";
        const size_t start = line.starts_with("page ") || line.starts_with("page\t") ? line.find(key) : line.npos;
        if (start != line.npos) {
            const std::string_view value = line.substr(start + key.size());
            const std::string_view name = value.starts_with('"') ? value.substr(1, value.find('"', 1) - 1)
                                                                 : value.substr(0, value.find_first_of(" \t"));
            mentions.push_back({std::string(name), Mention::Kind::image, number});
        }
    });
    return mentions;
}

Mentions read_spine_mentions(std::string_view text) {
    // A page's name is the first line after a blank one, but for the header's fields. Later names are its regions'.
    Mentions mentions;
    bool expects_page = true;
    for_each_line(text, [&](std::string_view line, int number) {
        if (line.find(':') != line.npos) {
            return;
        }
        if (expects_page && has_image_extension(line)) {
            mentions.push_back({std::string(line), Mention::Kind::image, number});
        }
        expects_page = line.empty();
    });
    return mentions;
}

Mentions read_lua_mentions(std::string_view text) {
    Mentions mentions;
    bool is_from_tiled = false;
    int line = 1;
    // Tiled writes only data, so each string is known by the key before it. A user's own keys are in brackets.
    for (size_t quote = 0; (quote = text.find('"')) != text.npos;) {
        std::string_view key = text.substr(0, quote);
        key = key.substr(0, key.find_last_not_of(" \t=") + 1);
        key.remove_prefix(key.find_last_of(" \t\r\n{,") + 1);
        line += count_line_ends(text.substr(0, quote));
        std::string value;
        size_t end = quote + 1;
        for (; end < text.size() && text[end] != '"'; ++end) {
            end += text[end] == '\\' && end + 1 < text.size() ? 1 : 0;
            value += text[end];
        }
        text.remove_prefix(std::min(end + 1, text.size()));
        is_from_tiled |= key == "luaversion";
        if (!is_from_tiled && key != "version") { // An export starts with these two.
            return {};
        }
        if (key == "image" || key == "filename" || key == "exportfilename") {
            mentions.push_back({value, key == "image" ? Mention::Kind::image : Mention::Kind::other, line});
        }
    }
    return mentions;
}

} // namespace assetninja::copy
