// From what a model says of another file to where that is. The disk has no say: a look at a texture would make it a
// source dependency, and every stroke of a brush would then rebuild the meshes.
#pragma once

#include <string>
#include <vector>

namespace assetninja::model {

std::string decode_percents(std::string uri);
std::string encode_percents(const std::string& path); ///< Keeps each '/'.

inline bool is_data_uri(const std::string& uri) {
    return uri.starts_with("data:");
}

std::string decode_base64(std::string_view text);
std::string decode_data_uri(const std::string& uri);

/// Whether `reference` ends in the name of a file, and not in that of a folder.
bool names_a_file(const std::string& reference);

/// The path, from the source root, of a file that is a part of `source`. An absolute `reference` is from an artist's
/// machine, and stands for the file of that name beside `source`.
std::string locate(const std::string& source, std::string reference);

/// Globs for the sources that an image may be, the likeliest first. `reference` counts from each of the files
/// `origins`. If `is_loose`, as paths in OBJ and FBX files are, or if it points outside the source folders, the file's
/// name alone counts too. An accented letter matches in both of its Unicode forms.
std::vector<std::string> locate_image(const std::vector<std::string>& origins, const std::string& reference,
                                      bool is_loose);

} // namespace assetninja::model
