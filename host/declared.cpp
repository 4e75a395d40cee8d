#include "host/declared.hpp"

#include "core/path.hpp"

#include <assetninja/folder_rules.hpp>
#include <assetninja/glob.hpp>

#include <algorithm>

namespace assetninja {
namespace {

/// Marks the access to `path` as declared. Returns whether there was a file at that path.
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

/// Marks the accesses of a builder that matches a glob without an SDK's help. To do so it cannot avoid listing the
/// folders and asking what each entry is.
void mark_matching(Accesses& accesses, std::span<const std::string> source_dirs, const Glob& glob) {
    for (const std::string& root : source_dirs) {
        const std::string start = normalize(join(root, glob.folder()));
        for (auto entry = accesses.lower_bound(start); entry != accesses.end() && entry->first.starts_with(start);
             ++entry) {
            auto& [file, access] = *entry;
            const bool is_searched = glob.is_recursive() ? is_inside(file, start) : parent_of(file) == start;
            const bool is_only_examined = access.stat.exists()
                                              ? !access.was_read && (glob.is_recursive() || !access.entries)
                                              : std::ranges::count(generated_folder_markers, name_of(file)) > 0;
            access.is_declared |=
                file == start || (is_searched && (is_only_examined || glob.matches(file.substr(root.size() + 1))));
        }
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
        } else if (!is_absolute(name) && Glob::has_wildcards(name)) {
            mark_matching(accesses, request.source_dirs, Glob(name));
        }
    }
    if (job != nullptr) {
        std::ranges::for_each(job->planned, mark_name);
        std::ranges::for_each(job->inputs, mark_name, &JobInput::file);
    }
}

} // namespace assetninja
