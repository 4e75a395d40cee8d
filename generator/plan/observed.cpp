#include "generator/plan/observed.hpp"

#include <assetninja/glob.hpp>

#include <algorithm>

namespace assetninja {
namespace {

bool is_library(std::string_view path) {
    return path.ends_with(".so") || name_of(path).find(".so.") != std::string_view::npos;
}

class Namer {
public:
    Namer(const Observation& observation, const Builder& builder, const BuilderHost& host, const Platform& platform,
          SourceDependencies& dependencies, Moment start)
        : observation_(observation), builder_(builder), written_(host.written()), platform_(platform),
          target_(dependencies.target()), dependencies_(dependencies), files_(dependencies.files()), start_(start) {
        // A variable that ENVIRONMENT names is in the key, so the plain paths will do.
        const auto place = [&](const char* name) {
            const auto& variables = builder.config->environment.variables;
            const auto found = variables.find(name);
            return found != variables.end() && found->second.role == Environment::Role::place ? found->second.value
                                                                                              : "";
        };
        home_ = normalize(place("HOME"));
        std::ranges::transform(split_search_path(place("PATH")), std::back_inserter(search_path_), normalize);
    }

    ObservedNames name_all() && {
        for (const auto& [path, access] : observation_.accesses) {
            if (access.is_declared) {
                require(path, access.was_written || observation_.is_remote ||
                                  (!access.was_unsteady && access.saw(try_to_stat(path))));
            } else if (access.was_written) {
                add_written(path, access);
            } else if (counts(path, access)) {
                add(path, access);
            }
        }
        return std::move(result_);
    }

private:
    void require(const std::string& path, bool is_as_seen) {
        if (!is_as_seen && !result_.disturbed) {
            result_.disturbed = path;
        }
    }

    /// Returns whether it is in the user's own tree, and not in a hidden folder where a tool keeps its cache.
    bool is_authored(const std::string& path) const {
        const std::string portable = target_.portable_path(path);
        return portable.starts_with("<source_") && parent_of(portable).find("/.") == std::string_view::npos;
    }

    bool counts(const std::string& path, const Access& access) const {
        return access.was_looked_at && path != library_index && !is_irrelevant(target_, path, access) &&
               !builder_.has_stand_in_for(path) && (!written_.covers(path) || is_authored(path));
    }

    /// What a job writes is not its input. But a sidecar that it reads and updates, or makes if it finds none, can be
    /// edited by the user later. That counts as the job has left it.
    void add_written(const std::string& path, const Access& access) {
        const bool was_wanted = access.was_read || (access.was_looked_at && !access.stat.exists());
        const FileStat now = try_to_stat(path);
        const bool was_only_linked = now.inode == access.stat.inode && now.modified == access.stat.modified;
        if (was_wanted && now.is_file() && (was_only_linked || is_authored(path))) {
            files_.refresh(path);
            result_.names.push_back(path);
            result_.may_be_shared = false;
        }
    }

    void add(const std::string& path, const Access& access) {
        if (is_library(path) && !target_.is_in_project(path)) {
            result_.names.push_back(std::string(library_prefix).append(name_of(path)));
        }
        if (add_as_program(path, access) || add_as_intermediate(path, access) || add_as_above(path, access)) {
            return;
        }
        const bool is_at_home = is_absolute(home_) && is_inside(path, home_) && !target_.is_in_project(path);
        std::string name = is_at_home ? join(home_prefix, path.substr(home_.size() + 1)) : path;
        name += access.entries ? "/" : "";
        const FileState& state = files_.of(name);
        result_.may_be_shared &= !state.file.stat.is_being_written;
        if (!(access.entries ? saw_entries(path, access, state) : saw_file(path, access, state))) {
            // Outside the source folders, a file that changes while a job only checks for it is taken for a lock or a
            // signal.
            const bool is_signal =
                access.entries ? !target_.is_in_project(path) : access.was_unsteady && !target_.is_among_sources(path);
            if (is_signal && !access.was_read) {
                result_.may_be_shared = false;
                return;
            }
            require(path, false);
        }
        result_.names.push_back(std::move(name));
    }

    bool saw_file(const std::string& path, const Access& access, const FileState& state) const {
        const FileStat& known = state.file.stat;
        if (access.was_unsteady || (observation_.is_remote ? access.stat.kind != known.kind : !access.saw(known))) {
            return false;
        }
        return access.is_retained || !access.was_read || (!start_.precedes(known) && is_untouched(path, state.file));
    }

    /// Returns whether the request saw the folder's recorded entries, apart from scratch files of the builder's other
    /// jobs.
    bool saw_entries(const std::string& folder, const Access& access, const FileState& state) const {
        if (access.stat == state.file.stat && !start_.precedes(access.stat)) {
            return true;
        }
        std::vector<FolderEntry> differences;
        std::ranges::set_symmetric_difference(files_.entries_that_count(folder, *access.entries), state.entries,
                                              std::back_inserter(differences));
        return std::ranges::all_of(differences, [&](auto& entry) { return written_.covers(join(folder, entry.name)); });
    }

    /// A search of PATH becomes one name, so that another PATH which leads to the same program changes nothing. Returns
    /// whether that name says all that there is to say about `path`.
    bool add_as_program(const std::string& path, const Access& access) {
        const auto folder = std::ranges::find(search_path_, parent_of(path));
        if (folder == search_path_.end() || access.stat.kind == FileKind::folder) {
            return false;
        }
        const std::string_view program = name_of(path);
        const std::string name = std::string(program_prefix).append(program);
        const std::string& found = files_.of(name).path;
        const auto was_tried = [&](const std::string& any) {
            return observation_.accesses.contains(join(any, program));
        };
        if (found.empty() && !std::ranges::all_of(search_path_, was_tried)) {
            return false;
        }
        result_.names.push_back(name);
        return !access.stat.exists() && folder < std::ranges::find(search_path_, parent_of(found));
    }

    /// Records an intermediate by its source path, which means each platform's own file. Platforms can then still share
    /// a result.
    bool add_as_intermediate(const std::string& path, const Access& access) {
        const std::string& root = platform_.intermediate_dir();
        if (!is_inside(path, root) || access.stat.kind == FileKind::folder) {
            return false;
        }
        const std::string source = path.substr(root.size() + 1);
        const std::string name = Glob::has_wildcards(source) ? Glob::escape(source) : source;
        const std::vector<std::string> files = dependencies_.files_of(platform_, name);
        if (!files.empty() && files.front() != path) {
            return false;
        }
        require(path, !access.was_unsteady && files.empty() != access.stat.exists() &&
                          (access.is_retained || !dependencies_.was_disturbed(platform_, name, {start_})));
        result_.names.push_back(name);
        return true;
    }

    /// Tools search the folders above for their settings. If none of those folders has the file, one name records that,
    /// and it is valid for a checkout at any depth.
    bool add_as_above(const std::string& path, const Access& access) {
        if (access.stat.exists() || access.was_unsteady || target_.is_in_project(path) ||
            builder_.installed.contain(path)) {
            return false;
        }
        std::string_view entry = path;
        while (!parent_of(entry).empty() && !target_.is_above_project(parent_of(entry))) {
            entry = parent_of(entry);
        }
        std::string name = std::string(above_prefix).append(name_of(entry));
        if (!files_.of(name).path.empty()) {
            return false;
        }
        result_.names.push_back(std::move(name));
        return true;
    }

    const Observation& observation_;
    const Builder& builder_;
    const WrittenPaths& written_;
    const Platform& platform_;
    const Target& target_;
    SourceDependencies& dependencies_;
    FileStates& files_;
    Moment start_;
    std::string home_;
    std::vector<std::string> search_path_;
    ObservedNames result_;
};

} // namespace

ObservedNames name_accesses(const Observation& observation, const Builder& builder, const BuilderHost& host,
                            const Platform& platform, SourceDependencies& dependencies, Moment start) {
    return observation.accesses.empty() ? ObservedNames()
                                        : Namer(observation, builder, host, platform, dependencies, start).name_all();
}

} // namespace assetninja
