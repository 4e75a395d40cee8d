#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace assetninja::detail {

/// A set of slot indices. Going through it costs only as much as it has members.
class IndexSet {
public:
    void insert(std::uint32_t index) {
        if (index >= is_member_.size()) {
            is_member_.resize(std::size_t{index} + 1);
        }
        if (!is_member_[index]) {
            members_.push_back(index);
            is_member_[index] = true;
        }
    }

    template <class Predicate>
    void erase_if(Predicate should_erase) {
        std::erase_if(members_, [&](std::uint32_t index) {
            const bool erased = should_erase(index);
            is_member_[index] = !erased;
            return erased;
        });
    }

private:
    std::vector<std::uint32_t> members_;
    std::vector<bool> is_member_;
};

} // namespace assetninja::detail
