// A map, a font or a sprite sheet, after a line with its extension.
#include "builders/copy/named_files.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <algorithm>
#include <array>

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const std::array<std::string, 7> extensions{".tmx", ".fnt", ".atlas", ".json", ".lua", ".txt", ".pack"};
    const auto* extension = std::ranges::find(extensions, take_line(bytes));
    sdk::Request request = make_request("maps/a" + (extension != extensions.end() ? *extension : ".ldtk"), bytes);
    for (const copy::NamedFile& file : copy::find_named_files(request)) {
        require(!file.source.starts_with("../") && !file.source.starts_with('/'), "a name stays in the source folder");
    }
}

} // namespace assetninja
