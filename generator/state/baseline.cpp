#include "generator/state/baseline.hpp"

#include "core/parallel.hpp"
#include "core/sorted.hpp"
#include "core/state_file.hpp"

#include <algorithm>
#include <array>

namespace assetninja {
namespace {

constexpr int baseline_version = 1;

std::string baseline_file(const Target& target) {
    return join(target.state_dir, "baseline");
}

uint32_t count_of(const auto& items) {
    return static_cast<uint32_t>(items.size());
}

class BaselineMaker {
public:
    BaselineMaker(Graph& graph, const ProjectSnapshot& project, SourceDependencies& dependencies)
        : sources_(graph.sources()), project_(project), dependencies_(dependencies) {}

    Baseline make() && {
        add_paths();
        for (const Source& source : sources_) {
            add_job_dependencies(source);
            for (const Plan& plan : source.record->plans) {
                add_source_dependencies(source, plan.source_dependencies);
                add_hints(source, plan.hints);
            }
            for (const JobRecord& job : source.record->jobs) {
                add_source_dependencies(source, job.source_dependencies);
                for (const ProductDependency& reference : job.product_dependencies) {
                    note_ambiguity(*source.platform, reference.source);
                }
            }
        }
        std::ranges::sort(baseline_.dependencies);
        remove_repeats(baseline_.dependencies);
        return std::move(baseline_);
    }

private:
    uint32_t node_of(const Source& source) const { return nodes_[&source - sources_.all().data()]; }
    uint32_t index_of(const Platform& platform) const { return &platform - project_.target.platforms.data(); }

    Baseline::Range add_text(std::string_view text) {
        const Baseline::Range range{count_of(baseline_.text), count_of(text)};
        baseline_.text += text;
        return range;
    }

    void add_paths() {
        const std::vector<std::span<Source>> groups = sources_.by_path();
        nodes_.reserve(sources_.all().size());
        baseline_.paths.reserve(groups.size());
        baseline_.products.reserve(sources_.all().size());
        for (const std::span<Source> group : groups) {
            const Source& first = group.front();
            nodes_.insert(nodes_.end(), group.size(), count_of(baseline_.paths));
            Baseline::Path& path = baseline_.paths.emplace_back(Baseline::Path{
                .text = add_text(first.path.text()),
                .products = {count_of(baseline_.products)},
                .is_file = first.origin == Source::Origin::file ? 1U : 0U,
            });
            for_each_product(group, [&](const Platform& platform, const Product& product) {
                const DeclaredProduct& declared = product.declared;
                baseline_.products.push_back({declared.path == first.path.text() ? path.text : add_text(declared.path),
                                              digest_stat(product.file.stat), index_of(platform),
                                              declared.intermediate ? 1U : 0U});
                ++path.products.size;
            });
        }
        parallel_for(groups.size(), project_.threads, [&](size_t i) {
            Baseline::Path& path = baseline_.paths[i];
            path.stat = digest_stat(groups[i].front());
            path.shape = shape_of(groups[i]);
            path.standing = standing_of(groups[i]);
        });
    }

    void add_job_dependencies(const Source& source) {
        const auto add = [&](const Source& needed) { add_dependency(node_of(needed), node_of(source)); };
        if (source.producer != nullptr) {
            add(*source.producer->source);
            baseline_.producers.push_back({node_of(*source.producer->source), node_of(source)});
        }
        for (const Job& job : source.jobs) {
            for (const Link& link : job.links) {
                add(*link.job->source);
            }
            for (const JobDependency& dependency : job.declared->dependencies) { // not all of them are links
                for (const Source* needed : sources_.select(*source.platform, dependency.source).sources) {
                    add(*needed);
                }
            }
        }
    }

    void add_dependency(uint32_t needed, uint32_t by) {
        const Baseline::Need need{needed, by};
        if (needed != by && (baseline_.dependencies.empty() || baseline_.dependencies.back() != need)) {
            baseline_.dependencies.push_back(need);
        }
    }

    void add_source_dependencies(const Source& source, std::span<const std::string> names) {
        const Platform& platform = *source.platform;
        for (const std::string& name : names) {
            const uint32_t next = count_of(baseline_.paths) + count_of(baseline_.names);
            const auto [node, is_new] = name_nodes_[&platform].try_emplace(name, next);
            if (is_new) {
                baseline_.names.push_back(
                    {add_text(name), index_of(platform), dependencies_.digest(platform, {&name, 1})});
                for (const Source* copy : intermediates_.select_files(platform, name).sources) {
                    add_dependency(node_of(*sources_.find(platform, copy->path.text())), next);
                }
            }
            add_dependency(node->second, node_of(source));
        }
    }

    void add_hints(const Source& source, std::span<const Hint> hints) {
        for (const Hint& hint : hints) {
            note_ambiguity(*source.platform, hint.source);
            for (const Source* target : sources_.select(*source.platform, hint.source).sources) {
                baseline_.hints.push_back({node_of(source), node_of(*target)});
            }
        }
    }

    void note_ambiguity(const Platform& platform, const std::string& name) {
        if (const Source* exact = Glob::has_wildcards(name) ? sources_.find(platform, name) : nullptr) {
            baseline_.paths[node_of(*exact)].is_ambiguous = 1;
        }
    }

    Sources& sources_;
    const ProjectSnapshot& project_;
    SourceDependencies& dependencies_;
    Sources intermediates_ = sources_.copy_intermediates();
    std::vector<uint32_t> nodes_; ///< For each source.
    std::map<const Platform*, std::unordered_map<std::string_view, uint32_t>> name_nodes_;
    Baseline baseline_;
};

} // namespace

std::optional<Baseline> make_baseline(Graph& graph, const ProjectSnapshot& project, SourceDependencies& dependencies) {
    const auto has_fault = [](const Job& job) { return !job.errors.empty() || job.is_in_cycle; };
    const auto is_orphan = [](const Source& source) { return source.depth > 0 && source.producer == nullptr; };
    if (std::ranges::any_of(graph.jobs(), has_fault) || std::ranges::any_of(graph.sources(), is_orphan) ||
        std::ranges::count(project.settings.diagnostics(), Severity::error, &Diagnostic::severity) > 0) {
        return std::nullopt;
    }
    Baseline baseline = BaselineMaker(graph, project, dependencies).make();
    baseline.intermediates = digest_intermediates(project.target);
    return baseline;
}

std::optional<Baseline> read_baseline(const Target& target) {
    const auto bytes = read_state_file(baseline_file(target), baseline_version);
    if (!bytes) {
        return std::nullopt;
    }
    Baseline baseline;
    Decoder(*bytes).read(baseline);
    return baseline;
}

void write_baseline(Baseline& baseline, const Target& target, const Scan& scan, std::span<const Builder> builders) {
    baseline.setup = digest_setup(target, scan, builders);
    Encoder encoder;
    encoder.reserve(baseline.text.size() + sizeof(Baseline::Path) * baseline.paths.size() * 2);
    write_state_file(baseline_file(target), baseline_version, encoder.add(baseline).bytes());
}

void remove_baseline(const Target& target) {
    remove_file(baseline_file(target));
}

Hash digest_setup(const Target& target, const Scan& scan, std::span<const Builder> builders) {
    Hash digest = hash_values(records_version, target.digest, stat_link(target.records_file()));
    for (const Builder& builder : builders) {
        digest = hash_values(digest, builder.identity, builder.location, builder.description);
    }
    for (const FoundFile& file : scan.settings_files) {
        digest += hash_values(file.path, file.dir, file.stat);
    }
    return digest;
}

Hash digest_intermediates(const Target& target) {
    Hash digest;
    for (const Platform& platform : target.platforms) {
        for (const std::string& path : list_intermediates(platform)) {
            digest += hash_values(platform.name, path);
        }
    }
    return digest;
}

uint64_t digest_stat(const FileStat& stat, uint32_t dir) {
    const std::array<uint64_t, 5> values = {
        stat.size, stat.inode, static_cast<uint64_t>(stat.modified), static_cast<uint64_t>(stat.changed),
        uint64_t{dir} << 16U | (stat.is_being_written ? 256U : 0U) | static_cast<uint8_t>(stat.kind)};
    return hash_bytes({reinterpret_cast<const char*>(values.data()), sizeof values}).low;
}

uint64_t digest_stat(const Source& source) {
    const bool is_telling = source.origin == Source::Origin::file && !source.record->file.stat.is_being_written;
    return is_telling ? digest_stat(*source.stat, source.dir) : 0;
}

uint64_t shape_of(std::span<const Source> sources) {
    Hash shape;
    for (const Source& source : sources) {
        thread_local Encoder encoder;
        encoder.clear();
        encoder.add(source.platform->name, source.state);
        for (const Plan& plan : source.record->plans) {
            encoder.add('p', plan.builder, plan.is_hinted, plan.source_dependencies, plan.hints);
            for (const DeclaredJob& job : plan.jobs) {
                encoder.add('d', job.name, job.products, job.dependencies);
            }
        }
        for (const JobRecord& job : source.record->jobs) {
            if (job.history.build != 0) { // the others are not always saved
                encoder.add('j', job.builder, job.name, job.source_dependencies, job.product_dependencies);
                std::ranges::for_each(job.products, [](const Product& product) { encoder.add('m', product.declared); });
            }
        }
        shape += hash_bytes(encoder.bytes());
    }
    return shape.low;
}

uint64_t standing_of(std::span<const Source> sources) {
    Hash standing;
    for (const Source& source : sources) {
        if (source.state != Source::State::planned || source.lacks_own_plan) {
            standing += hash_values(source.platform->name);
        }
        for (const Job& job : source.jobs) {
            if (job.verdict != Verdict::current) {
                standing += hash_values(source.platform->name, job.builder().name(), job.declared->name);
            }
        }
    }
    return standing.low;
}

} // namespace assetninja
