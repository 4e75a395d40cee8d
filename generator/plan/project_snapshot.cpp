#include "generator/plan/project_snapshot.hpp"

#include "generator/plan/source_dependencies.hpp"

#include <future>

namespace assetninja {

ProjectSnapshot::ProjectSnapshot(const Target& built, unsigned parallel_jobs, Records& known,
                                 std::optional<Cache>& results, WatchState& state, bool is_whole)
    : target(built), threads(parallel_jobs), records(known), cache(results), watched(state.watched), scan(state.scan),
      builders(state.builders), scope(built, scan_and_read_index(is_whole)) {
    find_changes(state.touched);
}

std::optional<Index> ProjectSnapshot::scan_and_read_index(bool is_whole) {
    auto reading = std::async(std::launch::async, [&] {
        std::optional<Index> index = is_whole ? std::nullopt : read_index(target);
        index ? records.load_all_but_sources() : records.load();
        return index;
    });
    if (!scan) {
        scan = scan_sources(target, threads);
    }
    return reading.get();
}

void ProjectSnapshot::find_changes(const std::optional<std::vector<std::string>>& touched) {
    SourceDependencies dependencies(target, records, watched);
    builders = identify_builders(target, records, dependencies.files(), threads, std::move(builders));
    scope.add_changes(*scan, builders, dependencies, threads, touched);
    if (scope.is_whole()) {
        records.load();
    }
    settings_.reset();
}

void ProjectSnapshot::look_again() {
    ++attempt;
    scan = scan_sources(target, threads);
    find_changes(std::nullopt);
}

void ProjectSnapshot::tolerate_disturbance(const std::string& file) const {
    if (attempt >= 8) {
        throw Error("'" + describe_name(file) + "' keeps changing while it is in use" +
                    note("a builder must not write to what it depends on, or to a file that its arguments name"));
    }
}

void ProjectSnapshot::catch_up_with_scope() {
    if (!settings_ || part_size_ != scope.size()) {
        part_ = scope.is_whole() ? Scan() : scope.part_of(*scan);
        part_size_ = scope.size();
        settings_.emplace(target, files(), threads);
    }
}

} // namespace assetninja
