#include "driver/shard.hpp"

#include <fmt/format.h>

#include <sstream>
#include <unordered_set>

namespace assetninja {

Shard Shard::parse(const std::string& text) {
    std::istringstream stream(text);
    int number = 0;
    int count = 0;
    char slash = 0;
    if (!(stream >> number >> slash >> count) || !stream.eof() || slash != '/' || number < 1 || number > count) {
        throw Error(fmt::format("--shard must be K/N, with K from 1 to N, not '{}'", text));
    }
    return {static_cast<unsigned>(number), static_cast<unsigned>(count)};
}

void Shard::skip_the_rest(Graph& graph) const {
    std::vector<const Job*> to_visit;
    for (const Job& job : graph.jobs()) {
        const bool is_ours = hash_bytes(job.source->path.text()).low % count == number - 1;
        if ((is_ours && !job.builder().description.uncached) || job.makes_intermediates()) {
            to_visit.push_back(&job);
        }
    }
    std::unordered_set<const Job*> wanted(to_visit.begin(), to_visit.end());
    while (!to_visit.empty()) {
        const Job& job = *to_visit.back();
        to_visit.pop_back();
        for (const Link& link : job.links) {
            if (wanted.insert(link.job).second) {
                to_visit.push_back(link.job);
            }
        }
    }
    for (Job& job : graph.jobs()) {
        if (!wanted.contains(&job)) {
            job.verdict = Verdict::skipped;
        }
    }
}

} // namespace assetninja
