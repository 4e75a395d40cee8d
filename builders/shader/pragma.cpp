#include "builders/shader/pragma.hpp"

#include <algorithm>

namespace assetninja::shader {
namespace {

std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t("), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n()/"));
    text.remove_prefix(word.size());
    return word;
}

} // namespace

std::optional<Pragma> find_pragma(std::string_view text, const std::function<bool(std::string_view)>& is_wanted) {
    for (size_t at = text.find_first_of("/#"); at != std::string_view::npos; at = text.find_first_of("/#", at)) {
        std::string_view rest = text.substr(at + 1);
        const std::string_view name = text[at] == '#' && take_word(rest) == "pragma" ? take_word(rest) : "";
        if (!name.empty() && is_wanted(name)) {
            const int line = 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
            return Pragma{at, line, std::string(name), std::string(take_word(rest))};
        }
        if (text.substr(at, 2) == "//") {
            at = text.find('\n', at);
        } else if (text.substr(at, 2) == "/*") {
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
        } else {
            ++at;
        }
    }
    return std::nullopt;
}

} // namespace assetninja::shader
