#include <assetninja/limits.hpp>

#include <assetninja/diagnostic.hpp>

namespace assetninja {

void check_file_size(uint64_t size, uint64_t limit, const std::string& source) {
    if (size > limit) {
        throw Error("a file of this kind cannot be larger than " + std::to_string(limit >> 20U) + " MiB", source);
    }
}

bool nests_deeper_than(std::string_view json, size_t limit) {
    size_t depth = 0;
    bool is_in_string = false;
    for (size_t i = 0; i < json.size() && depth <= limit; ++i) {
        const char c = json[i];
        if (c == '\\') {
            ++i;
        } else if (c == '"') {
            is_in_string = !is_in_string;
        } else if (!is_in_string && (c == '[' || c == '{')) {
            ++depth;
        } else if (!is_in_string && (c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return depth > limit;
}

} // namespace assetninja
