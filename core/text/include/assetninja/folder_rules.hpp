// The folders that neither a scan nor a glob enters. The build and the SDKs must agree on them.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

namespace assetninja {

/// Marks a folder as the OUTPUT_DIR of some target.
constexpr std::string_view output_folder_marker = ".assetninja-lock";
constexpr std::string_view build_folder_marker = "CMakeCache.txt";

/// A folder that has an entry by one of these names is skipped.
inline constexpr std::array generated_folder_markers{output_folder_marker, build_folder_marker};

constexpr bool is_hidden_folder(std::string_view name) {
    return name.starts_with('.');
}

/// Returns whether the linked folder `path` is, or holds, one that was passed on the way there from the root, which is
/// "". `real_path_of` takes such a path, and gives an absolute one without links.
inline bool link_makes_loop(std::string_view path, const std::function<std::string(std::string_view)>& real_path_of) {
    const auto real_folder = [&](std::string_view folder) {
        const std::string real = real_path_of(folder);
        return real.ends_with('/') ? real : real + '/';
    };
    const std::string target = real_folder(path);
    while (!path.empty()) {
        const size_t slash = path.rfind('/');
        path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
        if (real_folder(path).starts_with(target)) {
            return true;
        }
    }
    return false;
}

} // namespace assetninja
