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
        sheet_image, ///< Its tool may write an absolute path for an image that lies beside the file.
        document,    ///< This is a tileset, a template or a level, which may name images in turn.
    };

    std::string name;
    Kind kind = Kind::image;
    int line = 0; ///< It is 0 where the format has no lines, or its parser tells none.
};

using Mentions = std::vector<Mention>;

struct NamedFile {
    std::string source;
    bool is_image = true;
    int line = 0;
};

/// Returns what the request's source names, each once and in the order of the paths.
std::vector<NamedFile> find_named_files(sdk::Request& request);

bool has_image_extension(std::string_view name);

/// Reads Tiled, LDtk, Aseprite, TexturePacker and BMFont files. Returns nothing if the text is not JSON.
std::optional<Mentions> read_json_mentions(std::string_view text, const std::string& source);

/// Reads Tiled, BMFont, TexturePacker, Starling and Cocos2d files.
Mentions read_xml_mentions(std::string_view text);

/// Reads BMFont's text and binary forms.
Mentions read_font_mentions(std::string_view bytes);

/// Reads the atlases of Spine and libGDX.
Mentions read_spine_mentions(std::string_view text);

/// Counts the line ends in `text`, of which CRLF is one.
int count_line_ends(std::string_view text);

} // namespace assetninja::copy
