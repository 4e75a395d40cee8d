#include "core/path.hpp"

#include "core/native_path.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace assetninja {
namespace {

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// Returns nothing if `text` is not UTF-8.
std::optional<std::string> fold_unicode(std::string_view text) {
    utf8proc_uint8_t* folded = nullptr;
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()),
                     &folded, static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
    return size < 0 ? std::nullopt : std::optional(std::string(folded, folded + size));
}

} // namespace

std::string join(std::string_view folder, std::string_view name) {
    std::string path;
    path.reserve(folder.size() + 1 + name.size());
    path.append(folder);
    if (!folder.empty() && !name.empty() && !folder.ends_with('/')) {
        path.push_back('/');
    }
    path.append(name);
    return path;
}

std::string_view parent_of(std::string_view path) {
    const size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view extension_of(std::string_view path) {
    const std::string_view name = name_of(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

bool is_absolute(std::string_view path) {
#ifdef _WIN32
    return to_native(path).has_root_path();
#else
    return path.starts_with('/');
#endif
}

bool is_inside(std::string_view path, std::string_view folder) {
    return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

std::string normalize(std::string_view path) {
    std::string normal = from_native(to_native(path).lexically_normal());
    if (normal.size() > 1 && normal.ends_with('/')) {
        normal.pop_back();
    }
    return normal == "." ? "" : normal;
}

std::string resolve(std::string_view folder, std::string_view path) {
    return is_absolute(path) ? std::string(path) : join(folder, path);
}

std::string relative_to(std::string_view folder, std::string_view path) {
    const std::filesystem::path way = to_native(path).lexically_relative(to_native(folder));
    return way.empty() ? std::string(path) : normalize(from_native(way));
}

std::string real_path(std::string_view path) {
    std::error_code error;
    const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(to_native(path)), error);
    if (error) {
        throw Error(fmt::format("cannot resolve '{}': {}", path, error.message()));
    }
    return normalize(from_native(real));
}

std::string plain_path(std::string_view path) {
    if (path.find("/.") == std::string_view::npos && path.find("//") == std::string_view::npos &&
        !path.ends_with('/')) {
        return std::string(path);
    }
    const size_t last = (std::string(path) + '/').rfind("/../");
    if (last == std::string::npos) {
        return normalize(path);
    }
    const std::string_view head = path.substr(0, last + 3);
    const std::string real = real_path(head);
    return real_path(normalize(head)) == real ? normalize(path)
                                              : normalize(real + std::string(path.substr(head.size())));
}

std::optional<std::string> follow_link(const std::string& path) {
    std::error_code error;
    const std::filesystem::path target = std::filesystem::read_symlink(to_native(path), error);
    return error ? std::nullopt : std::optional(resolve(path.substr(0, path.rfind('/') + 1), from_native(target)));
}

std::string destination_of(const std::string& path) {
    try {
        return real_path(follow_link(path).value_or(path));
    } catch (const Error&) {
        return path;
    }
}

std::string fold_case(std::string_view path) {
    std::string folded(path);
    if (!is_ascii(path)) {
        return fold_unicode(path).value_or(folded);
    }
    for (char& c : folded) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return folded;
}

bool is_printable(std::string_view path) {
    return std::ranges::none_of(path, [](unsigned char c) { return c < ' '; }) &&
           (is_ascii(path) || fold_unicode(path));
}

} // namespace assetninja
