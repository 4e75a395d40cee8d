#include <assetninja/builder/job.hpp>

#include <unordered_map>

namespace assetninja::sdk {

void check_sub_ids(const std::vector<Job>& jobs) {
    std::unordered_map<SubId, const Product*> owners;
    for (const Job& job : jobs) {
        for (const Product& product : job.products) {
            const Product& owner = *owners.try_emplace(product.sub_id, &product).first->second;
            if (&owner == &product) {
                continue;
            }
            const bool by_chance = owner.label != product.label && !owner.label.empty() && !product.label.empty();
            throw Error("the products '" + owner.path + "' and '" + product.path + "' both have SubId " +
                        std::to_string(product.sub_id) +
                        note(by_chance ? "it stands for both '" + owner.label + "' and '" + product.label +
                                             "': change one of these labels"
                                       : "give each a label or a SubId of its own"));
        }
    }
}

} // namespace assetninja::sdk
