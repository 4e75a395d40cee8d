#include "driver/publish.hpp"

#include "driver/catalog.hpp"
#include "generator/plan/conflicts.hpp"
#include "generator/state/baseline.hpp"
#include "restat_tool/published.hpp"

#include <algorithm>
#include <set>

namespace assetninja {
namespace {

const DeclaredProduct catalog_product{.path = Name(formats::catalog_file_name)};

bool is_current(const Job& job) {
    return job.verdict == Verdict::current;
}

bool is_settled(const Source& source) {
    return source.state == Source::State::planned && std::ranges::all_of(source.jobs, is_current);
}

void add_products(const Source& source, const JobRecord& job, bool is_outdated, std::vector<Shipped>& shipped) {
    for (const Product& product : job.products) {
        if (!product.declared.intermediate) {
            shipped.push_back({&source, &job, &product, is_outdated});
        }
    }
}

/// Adds the last good products of `unsettled` sources, but for those whose path or SubId another product has taken.
void add_last_good(std::span<const Source* const> unsettled, std::vector<Shipped>& shipped) {
    std::set<std::string> paths;
    std::set<std::pair<const Source*, SubId>> names;
    const auto take = [&](const Shipped& entry) {
        const DeclaredProduct& product = entry.product->declared;
        return names.emplace(entry.source, product.sub_id).second && paths.insert(fold_case(product.path)).second;
    };
    std::ranges::for_each(shipped, take);
    std::vector<Shipped> last_good;
    for (const Source* source : unsettled) {
        for (const JobRecord& job : source->record->jobs) {
            add_products(*source, job, true, last_good);
        }
    }
    std::ranges::copy_if(last_good, std::back_inserter(shipped), take);
}

std::vector<Shipped> list_shipped(Graph& graph, const Platform& platform) {
    std::vector<Shipped> shipped;
    std::vector<const Source*> unsettled;
    for (const Source& source : graph.sources()) {
        if (source.platform != &platform) {
            continue;
        }
        for (const Job& job : source.jobs) {
            if (is_current(job)) {
                add_products(source, *job.record, false, shipped);
            }
        }
        if (!is_settled(source)) {
            unsettled.push_back(&source);
        }
    }
    if (!unsettled.empty()) {
        add_last_good(unsettled, shipped);
    }
    const auto name = [](const Shipped& entry) { return std::pair(entry.source, entry.product->declared.sub_id); };
    if (!std::ranges::is_sorted(shipped, {}, name)) {
        std::ranges::sort(shipped, {}, name);
    }
    return shipped;
}

void write_catalog(Workspace& workspace, const Platform& platform, std::string_view bytes) {
    const std::string place = Target::place_of(platform, catalog_product);
    const std::string file = workspace.products.file_of(place);
    const Hash hash = hash_bytes(bytes);
    Stored<Snapshot>& known = workspace.records.file(file);
    known.is_used = true;
    if (known.hash == hash && workspace.is_as_recorded(file)) {
        return;
    }
    workspace.products.make_room(place, known.stat.exists() && workspace.is_as_recorded(file));
    const Staging staging(workspace.staging, {&catalog_product, 1});
    write_file(staging.outputs().front(), bytes);
    const Destination destination{&workspace.products, place, Placed{known, /*is_ours=*/true}};
    const Placed placed = staging.commit({&hash, 1}, {&destination, 1}).front();
    if (!placed.is_ours) { // nobody but AssetNinja makes these very bytes
        workspace.products.relist(place, {placed.file, /*is_ours=*/true});
    }
    known = {placed.file, /*is_changed=*/true, /*is_used=*/true};
}

void for_each_place(const Target& target, std::span<const std::vector<Shipped>> shipped, const auto& visit) {
    for (size_t i = 0; i < shipped.size(); ++i) {
        visit(Target::place_of(target.platforms[i], catalog_product), nullptr);
        for (const Shipped& entry : shipped[i]) {
            visit(Target::place_of(target.platforms[i], entry.product->declared),
                  entry.is_outdated ? nullptr : entry.product);
        }
    }
}

/// The ownership list's stat after the last sweep, and the digest of the places that were live then.
Stored<Snapshot>& last_sweep(Workspace& workspace) {
    Stored<Snapshot>& record = workspace.records.file(workspace.products.list_file());
    record.is_used = true;
    return record;
}

void note_sweep(Workspace& workspace, Hash places) {
    Stored<Snapshot>& swept = last_sweep(workspace);
    const Snapshot now{stat_link(workspace.products.list_file()), places};
    swept = {now, swept.is_changed || swept != now, /*is_used=*/true};
}

/// `shipped` has each platform's products, and `places` is their digest. Returns how many others it removed.
size_t remove_dead_products(Workspace& workspace, std::span<const std::vector<Shipped>> shipped, Hash places) {
    ProductFolder& folder = workspace.products;
    if (last_sweep(workspace).hash == places && workspace.is_as_recorded(folder.list_file()) &&
        !folder.has_read_list()) {
        return 0;
    }
    for_each_place(workspace.target, shipped, [&](const std::string& place, const Product* current) {
        if (!folder.keep(place) && current != nullptr) {
            folder.relist(place, {current->file, current->is_ours});
            folder.keep(place);
        }
    });
    const size_t removed = folder.sweep();
    note_sweep(workspace, places);
    return removed;
}

void drop_records_of_dead_jobs(Source& source) {
    std::vector<JobRecord>& records = source.record->jobs;
    if (records.size() != source.jobs.size() && is_settled(source)) {
        std::vector<JobRecord*> live;
        std::ranges::transform(source.jobs, std::back_inserter(live), &Job::record);
        std::ranges::sort(live);
        std::vector<JobRecord> kept;
        std::ranges::transform(live, std::back_inserter(kept), [](JobRecord* record) { return std::move(*record); });
        records = std::move(kept);
        source.record->is_changed = true;
    }
}

} // namespace

size_t publish(Workspace& workspace, Graph& graph) {
    const std::vector<Platform>& platforms = workspace.target.platforms;
    std::vector<std::vector<Shipped>> shipped;
    std::ranges::transform(platforms, std::back_inserter(shipped), [&](auto& p) { return list_shipped(graph, p); });
    Hash places;
    for_each_place(workspace.target, shipped,
                   [&](const std::string& place, const Product*) { places += hash_bytes(place); });

    for (size_t i = 0; i < platforms.size(); ++i) {
        write_catalog(workspace, platforms[i], encode_catalog(graph, shipped[i]).finish());
    }
    // After the catalogs, so that they never list a file that is gone.
    return remove_dead_products(workspace, shipped, places);
}

bool is_as_published(Workspace& workspace) {
    return workspace.is_as_recorded(workspace.products.list_file()) &&
           std::ranges::all_of(workspace.target.platforms, [&](const Platform& platform) {
               return workspace.is_as_recorded(workspace.target.file_of(platform, catalog_product));
           });
}

bool publish_changes(Workspace& workspace, Graph& graph) {
    std::map<const Platform*, std::string> catalogs;
    for (const Job& job : graph.jobs()) {
        if (job.record->history.build != workspace.start) {
            continue;
        }
        const auto [bytes, is_new] = catalogs.try_emplace(&job.platform());
        const std::string file = is_new ? workspace.target.file_of(job.platform(), catalog_product) : "";
        if (is_new) {
            bytes->second = stat_link(file).is_file() ? read_file(file) : "";
        }
        if (!is_current(job) || (is_new && hash_bytes(bytes->second) != workspace.records.file(file).hash)) {
            return false;
        }
        for (const Product& product : job.record->products) {
            if (!product.declared.intermediate && !patch_catalog(bytes->second, *job.source, product)) {
                return false;
            }
        }
    }
    for (const auto& [platform, bytes] : catalogs) {
        write_catalog(workspace, *platform, bytes);
    }
    workspace.products.tidy();
    note_sweep(workspace, last_sweep(workspace).hash);
    return true;
}

void note_finished_jobs(Workspace& workspace, Graph& graph) {
    workspace.finished.clear();
    for (const Platform& platform : workspace.target.platforms) {
        std::vector<Shipped> shipped = list_shipped(graph, platform);
        std::erase_if(shipped, [&](const Shipped& entry) { return entry.job->history.build != workspace.start; });
        workspace.finished.emplace_back(encode_catalog(graph, shipped).finish());
    }
}

void publish_finished_jobs(Workspace& workspace) {
    const Uninterruptible to_the_end;
    for (size_t i = 0; i < workspace.finished.size(); ++i) {
        const Platform& platform = workspace.target.platforms[i];
        std::vector<Published> products = decode_catalog(workspace.finished[i]);
        std::set<std::string> paths;
        std::set<std::pair<std::string, SubId>> names;
        const auto take = [&](const Published& product) {
            return names.emplace(product.source, product.name.sub_id).second &&
                   paths.insert(fold_case(product.path)).second;
        };
        std::ranges::for_each(products, take);
        for (Published& product : read_catalog_if_sound(workspace.products.file_of(platform.folder))) {
            if (workspace.products.is_listed(join(platform.folder, product.path)) && take(product)) {
                products.push_back(std::move(product));
            }
        }
        std::ranges::sort(products, {}, [](const Published& p) { return std::tie(p.source, p.name.sub_id); });
        write_catalog(workspace, platform, encode_catalog(products).finish());
    }
}

void save_records(Workspace& workspace, Graph& graph) {
    for (Source& source : graph.sources()) {
        drop_records_of_dead_jobs(source);
        source.record->is_used = true;
        for (const JobRecord& job : is_settled(source) ? std::span<JobRecord>() : source.record->jobs) {
            std::ranges::for_each(job.source_dependencies,
                                  [&](auto& name) { workspace.records.file_set(name); }); // it stays too
        }
    }
    workspace.records.save_and_trim();
}

} // namespace assetninja
