#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace assetninja::shader {

struct Pragma {
    size_t offset; ///< Of its '#'.
    int line;
    std::string name;
    std::string argument; ///< The word in its brackets, if it has any.
};

/// The first `#pragma` with a wanted name that is not in a comment. It is for the pragmas that glslang does not know.
std::optional<Pragma> find_pragma(std::string_view text, const std::function<bool(std::string_view)>& is_wanted);

} // namespace assetninja::shader
