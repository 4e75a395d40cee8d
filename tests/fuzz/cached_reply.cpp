// The reply that a cache keeps with a job's products.
#include "generator/plan/reply_cache.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    static const Target target{.roots = {{"/project", "<source_root>"}}};
    static Records records((scratch_folder() / "records").string());
    SourceDependencies dependencies(target, records);
    std::optional<Cache> none;
    const CacheHit hit{.result = {.reply = std::string(bytes)}};
    const auto restored = ReplyCache(none, target, dependencies).restore_job(hit, {}, {});
    if (!restored) {
        throw Error("not a cached reply");
    }
    require(!restored->reply.failed(), "a cache cannot make a job fail");
}

} // namespace assetninja
