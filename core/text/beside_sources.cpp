// restat_tool/ownership_list.hpp describes the format.

#include <assetninja/beside_sources.hpp>

namespace assetninja {

std::unordered_set<std::string> read_written_paths(std::string_view list) {
    std::unordered_set<std::string> paths;
    for (size_t end = list.find('\n'); end != std::string_view::npos; end = list.find('\n')) {
        std::string_view line = list.substr(0, end);
        list.remove_prefix(end + 1);
        if (line.starts_with("f ")) {
            for (int field = 0; field < 4; ++field) {
                line.remove_prefix(line.find(' ') + 1);
            }
            paths.emplace(line);
        } else if (line.starts_with("x ") || line.starts_with("a ")) {
            paths.erase(std::string(line.substr(2)));
        }
    }
    return paths;
}

} // namespace assetninja
