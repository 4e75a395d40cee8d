#include "driver/variant_errors.hpp"

#include <fmt/format.h>

namespace assetninja {
namespace {

constexpr std::string_view in_variant = "in variant '";

std::string describe_place(const Job& job) {
    const std::string& source = job.source->path.text();
    return job.source->jobs.size() == 1 && job.declared->name == "main"
               ? fmt::format("in '{}'", source)
               : fmt::format("{}{}' of '{}'", in_variant, job.declared->name, source);
}

} // namespace

void VariantErrors::add(const Job& job, std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        const std::string cause = diagnostic.message.substr(0, diagnostic.message.find('\n'));
        const auto [position, is_new] =
            positions_.try_emplace({diagnostic.source, diagnostic.line, cause}, groups_.size());
        Group& group = is_new ? groups_.emplace_back(Group{diagnostic, &job}) : groups_[position->second];
        group.jobs += group.last != &job ? 1 : 0;
        group.last = &job;
    }
}

std::vector<Diagnostic> VariantErrors::list() const {
    std::vector<Diagnostic> diagnostics;
    for (const Group& group : groups_) {
        const std::string place = describe_place(*group.first);
        std::string& message = diagnostics.emplace_back(group.diagnostic).message;
        if (group.jobs > 1) {
            message += note(fmt::format("{}, and in {} more job{}", place, group.jobs - 1, group.jobs > 2 ? "s" : ""));
        } else if (place.starts_with(in_variant)) {
            message += note(place);
        }
    }
    return diagnostics;
}

} // namespace assetninja
