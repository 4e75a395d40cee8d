#include "generator/state/focus.hpp"

#include "core/folder.hpp"
#include "core/parallel.hpp"
#include "core/sorted.hpp"
#include "generator/state/baseline.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace assetninja {
namespace {

using Need = Baseline::Need;

/// Whether the source dependency `name` can stand for `file`.
bool may_name(const Platform& platform, std::string_view name, std::string_view file) {
    return name == file || (name.ends_with('/') && is_or_is_inside(parent_of(file), parent_of(name))) ||
           std::ranges::any_of(platform.source_dirs, [&](const std::string& dir) {
               if (!is_inside(file, dir)) {
                   return false;
               }
               const std::string_view path = file.substr(std::min(dir.size() + 1, file.size()));
               return path == name || (Glob::has_wildcards(name) && Glob(std::string(name)).matches(path));
           });
}

} // namespace

Focus::Focus(Baseline& baseline) : baseline_(&baseline), roles_(baseline.paths.size() + baseline.names.size()) {}

std::optional<Focus> Focus::find(Baseline& baseline, const Target& target, const Scan& scan,
                                 SourceDependencies& dependencies, unsigned threads,
                                 const std::optional<std::vector<std::string>>& touched) {
    Focus focus(baseline);
    if (!focus.suspect_files(scan) || (!touched && baseline.intermediates != digest_intermediates(target))) {
        return std::nullopt;
    }
    if (!touched) {
        focus.suspect_products(target, threads);
    }
    focus.suspect_names(target, dependencies, threads, touched);
    if (std::ranges::count(focus.roles_, Role::suspect) > 0) {
        focus.add_dependents();
        focus.add_needs();
        focus.choose_files(scan);
    }
    return focus;
}

bool Focus::suspect_files(const Scan& scan) {
    auto file = scan.sources.begin();
    for (size_t i = 0; i < baseline_->paths.size(); ++i) {
        const Baseline::Path& path = baseline_->paths[i];
        bool has_changed = false;
        if (path.is_file != 0) {
            if (file == scan.sources.end() || file->path.text() != baseline_->at(path.text)) {
                return false;
            }
            has_changed = digest_stat(file->stat, file->dir) != path.stat;
            ++file;
        }
        roles_[i] = has_changed || path.standing != 0 ? Role::suspect : Role::none;
    }
    return file == scan.sources.end();
}

void Focus::suspect_products(const Target& target, unsigned threads) {
    std::vector<std::array<std::string, 2>> folders;
    folders.reserve(target.platforms.size());
    for (const Platform& platform : target.platforms) {
        folders.push_back({join(target.output_dir, platform.folder) + '/', platform.intermediate_dir() + '/'});
    }
    parallel_for_ranges(baseline_->paths.size(), threads, [&](size_t first, size_t end) {
        StatRun run;
        std::string file;
        const auto is_intact = [&](const Baseline::Made& made) {
            file.assign(folders[made.platform][made.is_intermediate]).append(baseline_->at(made.path));
            try {
                return digest_stat(run.stat_link(file)) == made.stat;
            } catch (const Error&) {
                return false;
            }
        };
        for (size_t i = first; i < end; ++i) {
            const Baseline::Range made = baseline_->paths[i].products;
            if (!std::ranges::all_of(std::span(baseline_->products).subspan(made.start, made.size), is_intact)) {
                roles_[i] = Role::suspect;
            }
        }
    });
}

void Focus::suspect_names(const Target& target, SourceDependencies& dependencies, unsigned threads,
                          const std::optional<std::vector<std::string>>& touched) {
    parallel_for(baseline_->names.size(), threads, [&](size_t i) {
        const Baseline::Named& known = baseline_->names[i];
        const std::string_view text = baseline_->at(known.text);
        const Platform& platform = target.platforms[known.platform];
        if (!touched || std::ranges::any_of(*touched, [&](auto& file) { return may_name(platform, text, file); })) {
            const std::string name(text);
            if (dependencies.digest(platform, {&name, 1}) != known.contents) {
                roles_[baseline_->paths.size() + i] = Role::suspect;
            }
        }
    });
}

void Focus::add_dependents() {
    std::vector<uint32_t> to_follow;
    for (uint32_t node = 0; node < roles_.size(); ++node) {
        if (roles_[node] == Role::suspect) {
            to_follow.push_back(node);
        }
    }
    while (!to_follow.empty()) {
        const uint32_t node = to_follow.back();
        to_follow.pop_back();
        for (const Need& need : equal_span(baseline_->dependencies, node, &Need::needed)) {
            if (std::exchange(roles_[need.by], Role::suspect) != Role::suspect) {
                to_follow.push_back(need.by);
            }
        }
    }
}

void Focus::add_needs() {
    std::vector<uint32_t> to_follow;
    const auto trust = [&](uint32_t node) {
        if (roles_[node] == Role::none) {
            roles_[node] = Role::trusted;
            to_follow.push_back(node);
        }
    };
    for (const std::vector<Need>* needs : {&baseline_->dependencies, &baseline_->hints}) {
        for (const Need& need : *needs) {
            if (roles_[need.by] == Role::suspect) {
                trust(need.needed);
            }
        }
    }
    for (uint32_t node = 0; node < baseline_->paths.size(); ++node) {
        if (baseline_->paths[node].is_ambiguous != 0) {
            trust(node);
        }
    }
    while (!to_follow.empty()) { // an intermediate is a source only if a file leads to it
        const uint32_t node = to_follow.back();
        to_follow.pop_back();
        for (const Need& need : equal_span(baseline_->producers, node, &Need::by)) {
            trust(need.needed);
        }
    }
}

void Focus::choose_files(const Scan& scan) {
    scan_.warnings = scan.warnings;
    std::set<std::string_view> folders;
    auto file = scan.sources.begin();
    for (uint32_t node = 0; node < baseline_->paths.size(); ++node) {
        const Baseline::Path& path = baseline_->paths[node];
        if (roles_[node] != Role::none) {
            members_.push_back(node);
            for (auto above = parent_of(baseline_->at(path.text)); folders.insert(above).second;) {
                above = parent_of(above);
            }
            if (path.is_file != 0) {
                scan_.sources.push_back(*file);
            }
        }
        file += path.is_file;
    }
    std::ranges::copy_if(scan.settings_files, std::back_inserter(scan_.settings_files), [&](const FoundFile& settings) {
        const std::string_view path = settings.path.text();
        return folders.contains(parent_of(path)) &&
               (fold_case(name_of(path)) == folder_settings_name ||
                role_of(path.substr(0, path.size() - file_settings_suffix.size())) != Role::none);
    });
}

Focus::Role Focus::role_of(std::string_view path) const {
    const auto found =
        equal_span(members_, path, [&](uint32_t node) { return baseline_->at(baseline_->paths[node].text); });
    return found.empty() ? Role::none : roles_[found.front()];
}

std::vector<std::string> Focus::other_paths() const {
    std::vector<std::string> paths;
    for (const uint32_t node : members_) {
        if (const Baseline::Path& path = baseline_->paths[node]; path.is_file == 0) {
            paths.emplace_back(baseline_->at(path.text));
        }
    }
    return paths;
}

bool Focus::holds(Sources& sources) const {
    return std::ranges::equal(members_, sources.by_path(), [&](uint32_t node, std::span<const Source> group) {
        const Baseline::Path& path = baseline_->paths[node];
        return baseline_->at(path.text) == group.front().path.text() && path.shape == shape_of(group);
    });
}

bool Focus::update_baseline(Graph& graph, SourceDependencies& dependencies) const {
    if (!holds(graph.sources())) {
        return false;
    }
    auto node = members_.begin();
    for (const std::span<const Source> group : graph.sources().by_path()) {
        Baseline::Path& path = baseline_->paths[*node++];
        if (path.standing != standing_of(group)) {
            return false;
        }
        path.stat = digest_stat(group.front());
        auto made = baseline_->products.begin() + path.products.start;
        for_each_product(group, [&](const Platform&, const Product& p) { (made++)->stat = digest_stat(p.file.stat); });
    }
    for (size_t i = 0; i < baseline_->names.size(); ++i) {
        if (const Role role = roles_[baseline_->paths.size() + i]; role != Role::none) {
            Baseline::Named& known = baseline_->names[i];
            const std::string name(baseline_->at(known.text));
            const Hash contents = dependencies.digest(graph.target().platforms[known.platform], {&name, 1});
            if (std::exchange(known.contents, contents) != contents && role == Role::trusted) {
                return false;
            }
        }
    }
    return true;
}

} // namespace assetninja
