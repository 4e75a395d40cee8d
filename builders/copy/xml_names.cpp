// This only walks from tag to tag. It needs no library, so that the copy builder can be built wherever the pipeline
// can, and it expands no entity that a file defines.
#include "builders/copy/named_files.hpp"

#include <algorithm>
#include <charconv>

namespace assetninja::copy {
namespace {

constexpr std::string_view spaces = " \t\r\n";

/// Returns the text of an entity such as "amp" or "#xE9", or nothing if XML has no such entity.
std::string expand_entity(std::string_view name) {
    static const std::map<std::string_view, std::string> known{
        {"amp", "&"}, {"apos", "'"}, {"gt", ">"}, {"lt", "<"}, {"quot", "\""}};
    if (!name.starts_with('#')) {
        return known.contains(name) ? known.at(name) : "";
    }
    const bool is_hex = name.starts_with("#x");
    uint32_t code = 0;
    std::from_chars(name.data() + (is_hex ? 2 : 1), name.data() + name.size(), code, is_hex ? 16 : 10);
    const bool is_character = code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return is_character ? sdk::to_utf8(std::u32string(1, static_cast<char32_t>(code))) : "";
}

std::string expand_entities(std::string_view text) {
    constexpr size_t longest_entity = 12;
    std::string plain;
    while (!text.empty()) {
        const size_t end = text.front() == '&' ? text.substr(0, longest_entity).find(';') : text.npos;
        const std::string expanded = end != text.npos ? expand_entity(text.substr(1, end - 1)) : "";
        plain += expanded.empty() ? text.substr(0, 1) : std::string_view(expanded);
        text.remove_prefix(expanded.empty() ? 1 : end + 1);
    }
    return plain;
}

/// Stands on one start tag at a time.
class TagReader {
public:
    explicit TagReader(std::string_view text) : text_(text) {}

    /// Returns false at the end of the text.
    bool next() {
        while ((place_ = text_.find('<', place_)) != text_.npos) {
            const std::string_view rest = text_.substr(place_);
            if (rest.starts_with("<!--")) {
                place_ = text_.find("-->", place_);
            } else if (rest.starts_with("<![CDATA[")) {
                place_ = text_.find("]]>", place_);
            } else if (rest.starts_with("</") || rest.starts_with("<?") || rest.starts_with("<!")) {
                ++place_;
            } else {
                line_ += count_line_ends(text_.substr(start_, place_ - start_));
                start_ = place_++;
                read_tag();
                return true;
            }
        }
        return false;
    }

    std::string_view name() const { return name_; }
    int line() const { return line_; }

    /// A missing attribute is empty.
    std::string attribute(std::string_view key) const {
        const auto found = std::ranges::find(attributes_, key, &Attribute::first);
        return found == attributes_.end() ? "" : expand_entities(found->second);
    }

    /// Returns the text up to the next tag.
    std::string content() const {
        const std::string_view rest = text_.substr(std::min(place_ + 1, text_.size()));
        return expand_entities(rest.substr(0, rest.find('<')));
    }

private:
    using Attribute = std::pair<std::string_view, std::string_view>;

    std::string_view take_until(std::string_view stops) {
        const size_t first = place_;
        place_ = std::min(text_.find_first_of(stops, first), text_.size());
        return text_.substr(first, place_ - first);
    }

    void read_tag() {
        name_ = take_until(" \t\r\n/>");
        attributes_.clear();
        while (true) {
            std::string_view key = take_until("\"'>");
            if (place_ == text_.size() || text_[place_] == '>') {
                return;
            }
            key.remove_prefix(std::min(key.find_first_not_of(spaces), key.size()));
            const std::string_view quote = text_.substr(place_++, 1);
            attributes_.emplace_back(key.substr(0, key.find_first_of(" \t\r\n=")), take_until(quote));
            place_ = std::min(place_ + 1, text_.size());
        }
    }

    std::string_view text_;
    size_t place_ = 0;
    size_t start_ = 0; ///< This is where the tag starts whose line is `line_`.
    int line_ = 1;
    std::string_view name_;
    std::vector<Attribute> attributes_;
};

Mention read_tiled_tag(const TagReader& tag) {
    if (tag.name() == "image") {
        return {tag.attribute("source")};
    }
    if (tag.name() == "tileset" || tag.name() == "object") {
        return {tag.attribute(tag.name() == "tileset" ? "source" : "template"), Mention::Kind::document};
    }
    if (tag.name() == "property" && tag.attribute("type") == "file") {
        return {tag.attribute("value"), kind_of_property(tag.attribute("value"))};
    }
    return {};
}

Mention read_font_tag(const TagReader& tag) {
    return {tag.name() == "page" ? tag.attribute("file") : ""};
}

Mention read_sheet_tag(const TagReader& tag) {
    return {tag.name() == "TextureAtlas" ? tag.attribute("imagePath") : "", Mention::Kind::sheet_image};
}

/// Particle files have the same key as sheets, but may hold their image themselves. They have no frames.
Mentions read_plist(TagReader& tag) {
    Mentions mentions;
    bool has_frames = false;
    while (tag.next()) {
        const std::string key = tag.name() == "key" ? tag.content() : "";
        has_frames |= key == "frames";
        if (key == "textureFileName" && tag.next()) {
            mentions.push_back({tag.content(), Mention::Kind::sheet_image, tag.line()});
        }
    }
    return has_frames ? mentions : Mentions();
}

} // namespace

Mentions read_xml_mentions(std::string_view text) {
    TagReader tag(text);
    const std::string_view root = tag.next() ? tag.name() : "";
    if (root == "plist") {
        return read_plist(tag);
    }
    const bool is_tiled =
        root == "tileset" || root == "template" || (root == "map" && !tag.attribute("tilewidth").empty());
    if (!is_tiled && root != "font" && root != "TextureAtlas") {
        return {};
    }
    const auto read_tag = is_tiled ? read_tiled_tag : root == "font" ? read_font_tag : read_sheet_tag;
    Mentions mentions;
    for (bool has_tag = true; has_tag; has_tag = tag.next()) {
        if (Mention mention = read_tag(tag); !mention.name.empty()) {
            mention.line = tag.line();
            mentions.push_back(std::move(mention));
        }
    }
    return mentions;
}

} // namespace assetninja::copy
