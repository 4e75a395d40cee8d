// These helpers are for sorted vectors. std::ranges has both, but its versions return a subrange, which Clang 14 cannot
// take from libstdc++.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace assetninja {

/// Returns the items whose `key` equals `wanted`.
auto equal_span(auto& items, const auto& wanted, auto key) {
    return std::span(std::ranges::lower_bound(items, wanted, std::less(), key),
                     std::ranges::upper_bound(items, wanted, std::less(), key));
}

/// Keeps the first of each run of items with one `key`.
template <typename T, typename Key = std::identity>
void remove_repeats(std::vector<T>& items, Key key = {}) {
    const auto is_same = [&](const T& a, const T& b) { return std::invoke(key, a) == std::invoke(key, b); };
    items.erase(std::unique(items.begin(), items.end(), is_same), items.end());
}

} // namespace assetninja
