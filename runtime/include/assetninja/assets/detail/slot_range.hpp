#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

namespace assetninja::detail {

/// Yields `project(index)` for each slot that is not empty. It goes by index, so the slots may change meanwhile.
template <class Slots, class Project>
class SlotRange {
public:
    class Iterator {
    public:
        using value_type = std::invoke_result_t<Project, std::uint32_t>;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(const SlotRange& range) : range_(&range) { skip_empty(); }

        value_type operator*() const { return range_->project_(index_); }

        Iterator& operator++() {
            ++index_;
            skip_empty();
            return *this;
        }
        void operator++(int) { ++*this; }

        bool operator==(std::default_sentinel_t) const { return index_ >= range_->slots_->size(); }

    private:
        void skip_empty() {
            while (*this != std::default_sentinel && (*range_->slots_)[index_].is_empty()) {
                ++index_;
            }
        }

        const SlotRange* range_;
        std::uint32_t index_ = 0;
    };

    SlotRange(const Slots& slots, Project project) : slots_(&slots), project_(std::move(project)) {}

    Iterator begin() const { return Iterator(*this); }
    std::default_sentinel_t end() const { return {}; }

private:
    const Slots* slots_;
    Project project_;
};

} // namespace assetninja::detail
