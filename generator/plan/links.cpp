#include "generator/plan/links.hpp"

#include "core/sorted.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assetninja {
namespace {

using Type = JobDependency::Type;

bool is_or_comes_from(const Source* source, const Source* ancestor) {
    while (source != ancestor && source->producer != nullptr) {
        source = source->producer->source;
    }
    return source == ancestor;
}

bool picks_products(const JobDependency& dependency) {
    return !dependency.sub_ids.empty() || dependency.product_type || dependency.label;
}

std::vector<const DeclaredProduct*> pick_products(const JobDependency& dependency, const Job& from) {
    std::vector<const DeclaredProduct*> picked;
    const auto label = dependency.label ? std::optional<Glob>(*dependency.label) : std::nullopt;
    const auto consider = [&](const DeclaredProduct* product) {
        if (product != nullptr && (!dependency.product_type || dependency.product_type == product->type) &&
            (!label || dependency.label == product->label || label->matches(product->label))) {
            picked.push_back(product);
        }
    };
    for (const SubId sub_id : dependency.sub_ids) {
        consider(from.find(sub_id));
    }
    if (dependency.sub_ids.empty()) {
        for (const DeclaredProduct& product : from.declared->products) {
            consider(&product);
        }
    }
    return picked;
}

/// Describes what `dependency` asks for that `source` does not have, given the SubIds that were found. The result is
/// empty if nothing is missing.
std::string describe_lack(const JobDependency& dependency, const Source& source, std::vector<SubId> found) {
    if (source.assignments.empty()) {
        return "has no products, because no builder takes it";
    }
    std::vector<std::string> names;
    if (dependency.job_name) {
        std::ranges::transform(source.jobs, std::back_inserter(names), [](const Job& j) { return j.declared->name; });
        if (std::ranges::count(names, *dependency.job_name) == 0) {
            return fmt::format("has no job '{}'{}", *dependency.job_name, spelling_note(*dependency.job_name, names));
        }
    }
    std::ranges::sort(found);
    const auto absent =
        std::ranges::find_if(dependency.sub_ids, [&](SubId s) { return !std::ranges::binary_search(found, s); });
    if (absent == dependency.sub_ids.end() && (!found.empty() || !picks_products(dependency))) {
        return "";
    }
    return fmt::format("has no product{}{}{}{}",
                       absent == dependency.sub_ids.end() ? "" : fmt::format(" with SubId {}", format_as(*absent)),
                       dependency.product_type ? fmt::format(" of type '{}'", *dependency.product_type) : "",
                       dependency.label ? fmt::format(" labelled '{}'", *dependency.label) : "",
                       dependency.job_name ? fmt::format(" in job '{}'", *dependency.job_name) : "") +
           note("it has " + list_sub_ids(source));
}

class Linker {
public:
    Linker(Job& job, const Graph& graph) : job_(job), graph_(graph) {}

    void link_all() {
        for (const JobDependency& dependency : job_.declared->dependencies) {
            link(dependency);
        }
        follow_closure();
        const auto name = [](const Input& input) { return std::tuple(input.job->source, input.product->sub_id); };
        std::ranges::sort(job_.inputs.edit(), {},
                          [&](const Input& i) { return std::tuple(name(i), !i.is_in_closure); });
        remove_repeats(job_.inputs.edit(), name);
        for (const Input& input : job_.inputs) {
            if (input.is_in_closure) {
                context_.add(input.job->source->asset_id(),
                             graph_.references(job_.platform(), *input.job->record, input.product->sub_id));
            }
        }
        job_.context = hash_bytes(context_.bytes());
    }

private:
    void link(const JobDependency& dependency) {
        const auto [sources, is_glob] = graph_.sources().ask(*job_.source, dependency.source, Use::reads);
        job_.is_open |= is_glob || sources.empty() || dependency.closure;
        // Even an optional dependency must not work on Windows and come up empty on Linux.
        if (!is_glob && sources.empty() &&
            (!dependency.optional || graph_.sources().find_other_case(dependency.source))) {
            job_.add_error(fmt::format("there is no source '{}'", dependency.source) +
                           graph_.sources().note_on_missing(job_.platform(), dependency.source));
        }
        for (const Source* source : sources) {
            if ((is_glob && is_or_comes_from(source, job_.source)) || !await_plan_of(*source)) {
                continue;
            }
            std::vector<SubId> found = link(dependency, *source);
            if (!is_glob && !dependency.optional) {
                if (const std::string lack = describe_lack(dependency, *source, std::move(found)); !lack.empty()) {
                    job_.add_error(fmt::format("'{}' {}", source->path.text(), lack));
                }
            }
        }
    }

    /// Returns whether `source` has a plan to choose from.
    bool await_plan_of(const Source& source) {
        link_to_producer(job_, source);
        job_.needs_failed_source |= source.state == Source::State::failed;
        return source.state == Source::State::planned;
    }

    std::vector<SubId> link(const JobDependency& dependency, const Source& source) {
        std::vector<SubId> found;
        for (Job& other : source.jobs) {
            const bool is_named = dependency.job_name || !dependency.sub_ids.empty();
            if ((dependency.job_name && dependency.job_name != other.declared->name) ||
                (&other == &job_ && !is_named)) {
                continue;
            }
            const std::vector<const DeclaredProduct*> products = pick_products(dependency, other);
            if (products.empty() && picks_products(dependency)) {
                continue;
            }
            if (dependency.type == Type::fingerprint) {
                context_.add(other.plan->key, other.declared->name);
                job_.fingerprinted.push_back(&other);
                job_.is_open |= !other.plan->source_dependencies.empty();
            } else {
                const bool has_input = dependency.type == Type::order && !products.empty();
                job_.links.push_back({&other, has_input ? Link::Kind::input : Link::Kind::order_only});
            }
            for (const DeclaredProduct* product : products) {
                found.push_back(product->sub_id);
                if (dependency.type == Type::order) {
                    job_.inputs.push_back({&other, product, dependency.closure});
                }
                if (dependency.type != Type::fingerprint && dependency.closure) {
                    reach(other, *product, dependency.type);
                }
            }
        }
        return found;
    }

    void reach(Job& other, const DeclaredProduct& product, Type type) {
        if (&other != &job_ && reached_.emplace(&product, type).second) {
            to_follow_.emplace_back(&other, &product, type);
        }
    }

    /// The references of a job that is not current may be about to change, so each member of the closure must be built
    /// in an earlier round.
    void follow_closure() {
        while (!to_follow_.empty()) {
            const auto [member, product, type] = to_follow_.back();
            to_follow_.pop_back();
            job_.links.push_back({member, Link::Kind::earlier_round});
            if (type == Type::order) {
                job_.inputs.push_back({member, product, true});
            }
            member->record->for_each_dependency_of(product->sub_id, [&, reason =
                                                                            type](const ProductDependency& dependency) {
                for (const Source* source : graph_.sources().ask(*job_.source, dependency.source, Use::reads).sources) {
                    if (!is_or_comes_from(source, job_.source)) {
                        await_plan_of(*source);
                    }
                }
                for (const Referent& referent : graph_.resolve(job_.platform(), dependency)) {
                    if (referent.job != nullptr && !is_or_comes_from(referent.source, job_.source)) {
                        reach(*referent.job, *referent.product, reason);
                    }
                }
            });
        }
    }

    Job& job_;
    const Graph& graph_;
    Encoder context_;
    std::set<std::pair<const DeclaredProduct*, Type>> reached_;
    std::vector<std::tuple<Job*, const DeclaredProduct*, Type>> to_follow_;
};

} // namespace

void link_to_producer(Job& job, const Source& source) {
    if (source.producer != nullptr) {
        job.links.push_back({source.producer, Link::Kind::earlier_round});
    } else if (source.origin == Source::Origin::intermediate) {
        job.needs_failed_source = true;
    }
}

void link_job(Job& job, const Graph& graph) {
    link_to_producer(job, *job.source);
    if (!job.declared->dependencies.empty() && !job.source->is_context) {
        Linker(job, graph).link_all();
    }
}

} // namespace assetninja
