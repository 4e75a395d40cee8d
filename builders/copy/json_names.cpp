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
    std::string type; ///< This is the type that its object declares, if any.
};

class Collector : public nlohmann::json_sax<Json> {
public:
    std::vector<Entry> entries;
    std::set<std::string, std::less<>> top_keys;
    std::string top_type;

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
        Object& object = objects_.back();
        if (is_one_of(object.key, {"type", "__type"})) {
            object.type = text;
        } else if (is_one_of(object.key, {"image", "normalMap", "source", "template", "fileName", "pages", "relPath",
                                          "bgRelPath", "externalRelPath", "__tilesetRelPath"}) ||
                   (is_one_of(object.key, {"value", "__value"}) && has_image_extension(text))) {
            object.entries.push_back({.key = object.key, .text = text});
        }
        return true;
    }

    bool end_object() override {
        Object object = std::move(objects_.back());
        objects_.pop_back();
        for (Entry& entry : object.entries) {
            for (const Object& outer : objects_) {
                entry.parent.append("/").append(outer.key, 0, longest_word);
            }
            entry.type = object.type.substr(0, longest_word);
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
    bool start_array(size_t /*size*/) override { return !objects_.empty(); }
    bool end_array() override { return true; }
    bool parse_error(size_t /*place*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
        return false;
    }

private:
    /// No key or type that matters is longer, and each entry has a copy of its own.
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
        return kind_if(entry.key == "value" && entry.type == "file", Kind::image);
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
    return kind_if(is_one_of(entry.key, {"bgRelPath", "__tilesetRelPath"}) ||
                       (entry.key == "relPath" && entry.parent == "/defs/tilesets") ||
                       (entry.key == "__value" && entry.type.find("FilePath") != std::string::npos),
                   Kind::image);
}

std::optional<Kind> classify_in_sheet(const Entry& entry) {
    return kind_if(is_one_of(entry.parent, {"/meta", "/textures"}) && is_one_of(entry.key, {"image", "normalMap"}),
                   Kind::sheet_image);
}

std::optional<Kind> classify_in_font(const Entry& entry) {
    return kind_if(entry.parent.empty() && entry.key == "pages", Kind::image);
}

/// A game's own JSON files have keys such as "image" too, so the keys at the top must show which tool wrote the file.
Classifier recognize(const Collector& document) {
    const auto has = [&](const char* key) { return document.top_keys.contains(key); };
    if ((has("tilewidth") && (has("tilesets") || has("tilecount") || has("imagewidth") || has("tiledversion"))) ||
        (document.top_type == "template" && has("object")) || (document.top_type == "world" && has("maps"))) {
        return classify_in_tiled;
    }
    if ((has("jsonVersion") && has("defs")) || has("layerInstances")) {
        return classify_in_ldtk;
    }
    if (has("meta") && (has("frames") || has("textures"))) {
        return classify_in_sheet;
    }
    return has("pages") && has("chars") && has("common") ? classify_in_font : nullptr;
}

/// Most JSON files come from none of these tools, and a search for words is many times quicker than a parser.
bool may_be_recognized(std::string_view text) {
    constexpr std::array words{"\"tilewidth\"",      "\"template\"", "\"maps\"", "\"jsonVersion\"",
                               "\"layerInstances\"", "\"meta\"",     "\"chars\""};
    return std::ranges::any_of(words, [&](std::string_view word) {
        return std::search(text.begin(), text.end(), std::boyer_moore_horspool_searcher(word.begin(), word.end())) !=
               text.end();
    });
}

} // namespace

std::optional<Mentions> read_json_mentions(std::string_view text, const std::string& source) {
    if (art::extension_of(source) == ".json" && !may_be_recognized(text)) {
        return Mentions();
    }
    Collector document;
    const size_t start = text.find_first_not_of(" \t\r\n");
    if (start == text.npos || text[start] != '{' ||
        !Json::sax_parse(text, &document, Json::input_format_t::json, /*strict=*/false, /*ignore_comments=*/true)) {
        return std::nullopt;
    }
    const Classifier classify = recognize(document);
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
