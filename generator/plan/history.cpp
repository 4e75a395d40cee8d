#include "generator/plan/history.hpp"

#include "core/sorted.hpp"
#include "generator/plan/key.hpp"

#include <assetninja/document.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assetninja {
namespace {

using Kind = Cause::Kind;

// A mark is a short digest of one ingredient of a key. Its top bits hold its kind, so that a mark which has disappeared
// can still be described.
constexpr unsigned kind_shift = 28;

/// Calls `visit` with the mark, kind, subject and SubId of each thing in the job's key.
void for_each_mark(const Job& job, std::span<const std::string> found, SourceDependencies& dependencies,
                   const auto& visit) {
    const auto mark = [&](Kind kind, const Hash& hash, std::string_view subject = {}, SubId sub_id = {}) {
        const auto digest = static_cast<uint32_t>(hash.low >> (64 - kind_shift));
        visit(static_cast<uint32_t>(kind) << kind_shift | digest, kind, subject, sub_id);
    };
    for_each_key_part(job, found, dependencies, [&](const KeyPart& part) {
        if (part.kind != Kind::setting) {
            mark(part.kind, part.hash, part.subject, part.sub_id);
        } else if (part.subject != "{}") {
            const Json settings = Json::parse(part.subject);
            for (const auto& setting : settings.items()) {
                mark(Kind::setting, hash_values(setting.key(), to_text(setting.value())), setting.key());
            }
        }
    });
}

} // namespace

std::vector<Cause> find_causes(const Job& job, SourceDependencies& dependencies) {
    const std::vector<uint32_t>& before = job.record->history.marks;
    if (before.empty()) {
        return {};
    }
    std::vector<Cause> causes;
    std::vector<uint32_t> now;
    for_each_mark(job, job.record->source_dependencies, dependencies,
                  [&](uint32_t mark, Kind kind, std::string_view subject, SubId sub_id) {
                      now.push_back(mark);
                      if (causes.size() >= max_causes || std::ranges::binary_search(before, mark)) {
                          return;
                      }
                      const std::string name(subject);
                      for (std::string& changed : kind == Kind::source_dependency
                                                      ? dependencies.files().changed_members(name)
                                                      : std::vector{name}) {
                          const Cause cause{kind, std::move(changed), sub_id};
                          if (causes.size() < max_causes && std::ranges::count(causes, cause) == 0) {
                              causes.push_back(cause);
                          }
                      }
                  });
    std::ranges::sort(now);
    remove_repeats(now);
    const auto kind_of = [](uint32_t mark) { return static_cast<Kind>(mark >> kind_shift); };
    for (const Kind kind : {Kind::setting, Kind::source_dependency, Kind::input}) {
        if (std::ranges::count(now, kind, kind_of) < std::ranges::count(before, kind, kind_of)) {
            causes.push_back({kind});
        }
    }
    for (const Kind kind : {Kind::declaration, Kind::arrangement}) { // these mostly follow from another cause
        if (causes.size() > 1) {
            std::erase_if(causes, [&](const Cause& cause) { return cause.kind == kind; });
        }
    }
    if (!job.is_intact) {
        causes.push_back({Kind::product});
    }
    return causes;
}

std::vector<uint32_t> make_marks(const Job& job, std::span<const std::string> found, SourceDependencies& dependencies) {
    std::vector<uint32_t> marks;
    for_each_mark(job, found, dependencies, [&](uint32_t mark, auto&&...) { marks.push_back(mark); });
    std::ranges::sort(marks);
    remove_repeats(marks);
    return marks;
}

} // namespace assetninja
