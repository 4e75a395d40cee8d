#include "builders/shader/bindings.hpp"

namespace assetninja::shader {
namespace {

std::string place_of(const Value& resource) {
    return "binding " + to_text(resource.at("binding").json()) + " of set " + to_text(resource.at("set").json());
}

/// A texture and a sampler make a combined image sampler, and arrays are views of one bindless table.
bool may_share(const Value& a, const Value& b) {
    const std::set<std::string> kinds{a.at("kind").string(), b.at("kind").string()};
    return kinds == std::set<std::string>{"sampled_image", "sampler"} || (a.find("array") && b.find("array"));
}

} // namespace

void warn_of_shared_bindings(const Value& reflection, sdk::Request& request) {
    const std::vector<Value> resources = reflection.at("resources").items(); // sorted by place
    for (size_t i = 1; i < resources.size(); ++i) {
        const Value& a = resources[i - 1];
        const Value& b = resources[i];
        if (place_of(a) == place_of(b) && !may_share(a, b)) {
            request.warn("'" + a.at("name").string() + "' and '" + b.at("name").string() + "' both have " +
                         place_of(a) + note("give each a register number or a [[vk::binding]] of its own"));
        }
    }
}

} // namespace assetninja::shader
