// Text that is not ASCII. A builder that includes this links utf8proc.
#pragma once

#include <assetninja/builder.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace assetninja::art {

namespace detail {

/// Returns nothing if `text` is not UTF-8.
inline std::optional<std::string> normalize(std::string_view text, utf8proc_option_t form) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
        return std::string(text);
    }
    utf8proc_uint8_t* result = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                   static_cast<utf8proc_ssize_t>(text.size()), &result, form);
    const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
    return size < 0 ? std::nullopt : std::optional(std::string(result, result + size));
}

} // namespace detail

inline bool is_utf8(std::string_view text) {
    return detail::normalize(text, UTF8PROC_COMPOSE).has_value();
}

/// The ways in which `path` may be spelt on disk, itself first. An accented letter is one character on most systems,
/// and two in a name that comes from a Mac. A folder and the file in it may come from different systems.
inline std::vector<std::string> list_spellings(const std::string& path) {
    const auto forms_of = [](const std::string& text) {
        return std::vector{text, detail::normalize(text, UTF8PROC_COMPOSE).value_or(text),
                           detail::normalize(text, UTF8PROC_DECOMPOSE).value_or(text)};
    };
    const size_t name_start = path.rfind('/') + 1;
    std::vector<std::string> spellings;
    for (const std::string& folder : forms_of(path.substr(0, name_start))) {
        for (const std::string& name : forms_of(path.substr(name_start))) {
            if (std::ranges::find(spellings, folder + name) == spellings.end()) {
                spellings.push_back(folder + name);
            }
        }
    }
    return spellings;
}

/// The spelling of `path` under which there is a file, or else `path`. The disk is asked only if there is a choice.
inline std::string find_spelling(sdk::Request& request, const std::string& path) {
    const std::vector<std::string> spellings = list_spellings(path);
    const auto is_there = [&](const std::string& spelling) { return spellings.size() > 1 && request.find(spelling); };
    const auto found = std::ranges::find_if(spellings, is_there);
    return found != spellings.end() ? *found : path;
}

} // namespace assetninja::art
