// The text of OBJ and MTL files. Assimp reads only their tidiest form, and skips or misreads the rest without a word.
#pragma once

#include <assetninja/builder.hpp>

#include <set>

namespace assetninja::model {

enum class Wavefront { obj, mtl };

/// A statement to a line, with no blank at either end and no comment after it. Lines that are all comment stay.
/// Keys get their usual letter case. A statement with an unknown key goes to `losses`, unless it names a texture.
std::string read_statements(sdk::Request& request, const std::string& path, Wavefront kind,
                            std::set<std::string>& losses);

/// These remove what they return from the front of `text`, and `take_word` the blanks after it too.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);

/// Stops at the first word that is not a number.
std::vector<float> take_numbers(std::string_view& text, size_t most = SIZE_MAX);

/// Rewrites the statements of an OBJ file so that Assimp reads them as they are meant.
std::string prepare_obj(std::string_view statements, std::set<std::string>& losses);

} // namespace assetninja::model
