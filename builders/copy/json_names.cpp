// A map is mostly numbers, so this keeps no tree of the document: only the few strings that may be names.
#include "builders/common/sources.hpp"
#include "builders/copy/named_files.hpp"

#include <nlohmann/json.hpp>

namespace assetninja::copy {
namespace {

using Kind = Mention::Kind;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

struct Entry {
    std::string parent; ///< These are the keys that lead to its object, as in "/tilesets/tiles". Lists add nothing.
    std::string key;
    std::string text;
};

class Collector : public nlohmann::json_sax<Json> {
public:
    std::vector<Entry> entries;
    std::set<std::string, std::less<>> top_keys;
    std::string top_type;
    bool is_object = true; ///< It is false if the text starts with a list or a string.

    bool start_object(size_t /*size*/) override {
        objects_.emplace_back();
        return objects_.size() <= max_nesting;
    }

    bool key(std::string& text) override {
        objects_.back().key = text;
        if (objects_.size() == 1) {
            top_keys.insert(text);
        }
        return true;
    }

    bool string(std::string& text) override {
        if (objects_.empty()) {
            return is_object = false;
        }
        Object& object = objects_.back();
        if (is_one_of(object.key, {"type", "__type"})) {
            object.type = text;
        } else if (is_one_of(object.key,
                             {"image", "normalMap", "source", "template", "fileName", "pages", "relPath", "bgRelPath",
                              "externalRelPath", "__tilesetRelPath", "images", "imagePath", "value", "__value"})) {
            object.entries.push_back({.key = object.key, .text = text});
        }
        return true;
    }

    bool end_object() override {
        Object object = std::move(objects_.back());
        objects_.pop_back();
        const bool is_file = is_one_of(object.type, {"file", "FilePath", "Array<FilePath>"});
        for (Entry& entry : object.entries) {
            if (is_one_of(entry.key, {"value", "__value"}) && !is_file) {
                continue;
            }
            for (const Object& outer : objects_) {
                entry.parent.append("/").append(outer.key, 0, longest_word);
            }
            entries.push_back(std::move(entry));
        }
        top_type = std::move(object.type);
        return true;
    }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(int64_t /*value*/) override { return true; }
    bool number_unsigned(uint64_t /*value*/) override { return true; }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
    bool binary(Json::binary_t& /*value*/) override { return true; }
    bool start_array(size_t /*size*/) override { return is_object = !objects_.empty(); }
    bool end_array() override { return true; }
    bool parse_error(size_t /*place*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
        return false;
    }

private:
    /// No key that matters is longer, and each entry has a copy of its own.
    static constexpr size_t longest_word = 20;

    struct Object {
        std::string key; ///< This is the one whose value is being read.
        std::string type;
        std::vector<Entry> entries;
    };

    std::vector<Object> objects_;
};

using Classifier = std::optional<Kind> (*)(const Entry&);

std::optional<Kind> kind_if(bool holds, Kind kind) {
    return holds ? std::optional(kind) : std::nullopt;
}

std::optional<Kind> classify_in_tiled(const Entry& entry) {
    if (entry.parent.find("properties") != std::string::npos) {
        return kind_if(entry.key == "value", kind_of_property(entry.text));
    }
    if (entry.key == "image") {
        return Kind::image;
    }
    return kind_if(is_one_of(entry.key, {"source", "template", "fileName"}), Kind::document);
}

std::optional<Kind> classify_in_ldtk(const Entry& entry) {
    if (entry.key == "externalRelPath") {
        return kind_if(entry.parent.ends_with("/levels"), Kind::document); // An enum's is only for the editor.
    }
    if (entry.key == "__value") {
        return kind_of_property(entry.text);
    }
    return kind_if(is_one_of(entry.key, {"bgRelPath", "__tilesetRelPath"}) ||
                       (entry.key == "relPath" && entry.parent == "/defs/tilesets"),
                   Kind::image);
}

std::optional<Kind> classify_in_sheet(const Entry& entry) {
    return kind_if(is_one_of(entry.parent, {"/meta", "/textures"}) && is_one_of(entry.key, {"image", "normalMap"}),
                   Kind::sheet_image);
}

/// EaselJS and DragonBones have the names at the top.
std::optional<Kind> classify_in_flat_sheet(const Entry& entry) {
    return kind_if(entry.parent.empty() && is_one_of(entry.key, {"images", "imagePath"}), Kind::sheet_image);
}

/// A game's own file may have the keys of an EaselJS sheet, and count its paths from elsewhere.
std::optional<Kind> classify_in_likely_sheet(const Entry& entry) {
    return kind_if(classify_in_flat_sheet(entry).has_value(), Kind::other);
}

std::optional<Kind> classify_in_font(const Entry& entry) {
    return kind_if(entry.parent.empty() && entry.key == "pages", Kind::image);
}

/// A game's own JSON files have keys such as "image" too, so the keys at the top must show which tool wrote the file.
Classifier recognize(const auto& has, std::string_view top_type) {
    if ((has("tilewidth") && (has("tilesets") || has("tilecount") || has("imagewidth") || has("tiledversion"))) ||
        (top_type == "template" && has("object")) || (top_type == "world" && has("maps"))) {
        return classify_in_tiled;
    }
    if ((has("jsonVersion") && has("defs")) || has("layerInstances")) {
        return classify_in_ldtk;
    }
    if (has("meta") && (has("frames") || has("textures"))) {
        return classify_in_sheet;
    }
    if (has("imagePath") && has("SubTexture")) {
        return classify_in_flat_sheet;
    }
    if (has("images") && has("frames")) {
        return has("texturepacker") ? classify_in_flat_sheet : classify_in_likely_sheet;
    }
    return has("pages") && has("chars") && has("common") ? classify_in_font : nullptr;
}

bool has_word(std::string_view text, const std::string& word) {
    const std::string quoted = '"' + word + '"';
    return std::search(text.begin(), text.end(), std::boyer_moore_horspool_searcher(quoted.begin(), quoted.end())) !=
           text.end();
}

/// Most JSON files come from none of these tools, and a search for words is many times quicker than a parser.
bool may_be_recognized(std::string_view text) {
    constexpr std::array words{"tilewidth", "template", "maps",   "jsonVersion", "layerInstances",
                               "meta",      "chars",    "frames", "SubTexture"};
    return std::ranges::any_of(words, [&](const char* word) { return has_word(text, word); });
}

std::string without_trailing_commas(std::string_view text) {
    std::string plain(text);
    size_t comma = text.npos;
    for (size_t i = 0; i < text.size(); ++i) {
        const std::string_view two = text.substr(i, 2);
        if (two == "//" || two == "/*") {
            i = two == "//" ? std::min(text.find_first_of("\r\n", i), text.size())
                            : std::min(text.find("*/", i + 2), text.size()) + 1;
        } else if (text[i] == '"') {
            for (++i; i < text.size() && text[i] != '"';) {
                i += text[i] == '\\' ? 2 : 1;
            }
            comma = text.npos;
        } else if (static_cast<unsigned char>(text[i]) > ' ') {
            if (comma != text.npos && (text[i] == '}' || text[i] == ']')) {
                plain[comma] = ' ';
            }
            comma = text[i] == ',' ? i : text.npos;
        }
    }
    return plain;
}

bool collect(std::string_view text, Collector& document) {
    document = {};
    return Json::sax_parse(text, &document, Json::input_format_t::json, /*strict=*/false, /*ignore_comments=*/true);
}

} // namespace

std::optional<Mentions> read_json_mentions(std::string_view text, const std::string& source, bool is_expected) {
    if (!is_expected && !may_be_recognized(text)) {
        return Mentions();
    }
    Collector document;
    if (!collect(text, document) && (!document.is_object || !collect(without_trailing_commas(text), document))) {
        // The keys that tell the tool may come after the fault, where the parser does not get.
        const auto has_anywhere = [&](const char* key) { return has_word(text, key); };
        const bool is_news = is_expected || (document.is_object && recognize(has_anywhere, "") != nullptr);
        return is_news ? std::nullopt : std::optional(Mentions());
    }
    const Classifier classify =
        recognize([&](const char* key) { return document.top_keys.contains(key); }, document.top_type);
    // LDtk's backups lie in another folder than their project, but keep its paths.
    if (classify == nullptr || (classify == classify_in_ldtk && source.find("/backups/") != std::string::npos)) {
        return Mentions();
    }
    // The paths in one of LDtk's separate levels count from the project file, which is in the folder above.
    const std::string base = document.top_keys.contains("layerInstances") ? "../" : "";
    Mentions mentions;
    for (const Entry& entry : document.entries) {
        if (const std::optional<Kind> kind = classify(entry); kind && !entry.text.empty()) {
            mentions.push_back({base + entry.text, *kind});
        }
    }
    return mentions;
}

} // namespace assetninja::copy
