#include "host/declared.hpp"

#include "core/path.hpp"

#include <algorithm>

namespace assetninja {
namespace {

/// Returns whether there was a file at that path.
bool mark(Accesses& accesses, const std::string& path) {
    const auto found = accesses.find(path);
    if (found == accesses.end() || found->second.entries) {
        return false;
    }
    found->second.is_declared = true;
    return found->second.stat.is_file();
}

/// A source path covers the places where it is looked for, up to the first that has it.
void mark_source_path(Accesses& accesses, std::span<const std::string> source_dirs, std::string_view path) {
    for (size_t i = 0; i < source_dirs.size() && !mark(accesses, join(source_dirs[i], path)); ++i) {
    }
}

} // namespace

void mark_declared(Reply& reply, const SourceRequest& request, const JobRequest* job) {
    Accesses& accesses = reply.observation.accesses;
    if (accesses.empty()) {
        return;
    }
    const auto mark_name = [&](const std::string& name) {
        is_absolute(name) ? void(mark(accesses, name)) : mark_source_path(accesses, request.source_dirs, name);
    };
    mark(accesses, request.file);
    for (const std::string& name : reply.source_dependencies) {
        mark_name(name);
        if (const auto found = reply.found.find(name); found != reply.found.end()) {
            std::ranges::for_each(found->second, mark_name);
        }
    }
    if (job != nullptr) {
        std::ranges::for_each(job->planned, mark_name);
        std::ranges::for_each(job->inputs, mark_name, &JobInput::file);
    }
}

} // namespace assetninja
