// Finds the files that a map, a font or a sprite sheet names. A game that reads such a file opens those by their names,
// so they have to ship under them.
//
// The readers here take what they recognise and pass over the rest. To judge a whole file is the game's business.
#pragma once

#include <assetninja/builder.hpp>

namespace assetninja::copy {

/// A reference as a file has it.
struct Mention {
    enum class Kind {
        image,
        sheet_image, ///< Its tool may write a path that no longer holds for an image that lies beside the file.
        document,    ///< This is a tileset, a template or a level, which may name images in turn.
        other,       ///< It ships if it is there. The name may as well be that of a file which the game gets elsewhere.
    };

    std::string name;
    Kind kind = Kind::image;
    int line = 0; ///< It is 0 where the format has no lines, or its parser tells none.
};

using Mentions = std::vector<Mention>;

struct NamedFile {
    std::string source;
    Mention::Kind kind = Mention::Kind::image;
    int line = 0;
};

/// Returns what the request's source names, each once and in the order of the paths.
std::vector<NamedFile> find_named_files(sdk::Request& request);

/// Returns whether files with the extension of `path` are searched for names.
bool may_name_files(const std::string& path);

bool has_image_extension(std::string_view name);

/// Returns the kind of the value of a file property in Tiled, or of a file field in LDtk.
Mention::Kind kind_of_property(std::string_view value);

/// Reads Tiled, LDtk, Aseprite, TexturePacker, DragonBones and BMFont files. Returns nothing if the text is not JSON
/// though it should be, either because `is_expected` says so or because it has the keys of one of those tools.
std::optional<Mentions> read_json_mentions(std::string_view text, const std::string& source, bool is_expected);

/// Reads Tiled, BMFont, TexturePacker, Starling and Cocos2d files.
Mentions read_xml_mentions(std::string_view text);

/// Reads BMFont's text and binary forms.
Mentions read_font_mentions(std::string_view bytes);

/// Reads the atlases of Spine and libGDX.
Mentions read_spine_mentions(std::string_view text);

/// Reads the maps and tilesets that Tiled exports as Lua.
Mentions read_lua_mentions(std::string_view text);

/// Counts the line ends in `text`, of which CRLF is one.
int count_line_ends(std::string_view text);

} // namespace assetninja::copy
