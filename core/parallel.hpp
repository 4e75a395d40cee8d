#pragma once

#include <cstddef>
#include <functional>

namespace assetninja {

/// Calls `work` for 0 to `count` - 1 on up to `threads` threads, this one included. The first exception stops the
/// rest and is passed on.
void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work);

/// Works like `parallel_for`, but hands out ranges of a few hundred items. It is for work that is quick per item.
void parallel_for_ranges(size_t count, unsigned threads, const std::function<void(size_t first, size_t end)>& work);

} // namespace assetninja
