// Spreads a job's work over the cores that the build has idle. How the work is cut up never depends on how many threads
// there are, so neither do the products.
#pragma once

#include <cstddef>
#include <functional>

namespace assetninja::texture {

class Workers {
public:
    /// These are just the calling thread.
    Workers() = default;

    /// `ask` gets the number of further cores that are wanted, and returns how many the job may keep.
    explicit Workers(std::function<unsigned(unsigned)> ask) : ask_(std::move(ask)) {}

    /// How many threads to use for this many tasks, with the calling one.
    unsigned threads_for(size_t tasks);

    /// Calls `task` with each number below `count`. If tasks throw, this throws what one of them has thrown.
    void run(size_t count, const std::function<void(size_t)>& task);

    /// Calls `task` with the first row and the end of each band of rows, where a row has `row_size` texels.
    void run_on_bands(size_t rows, size_t row_size, const std::function<void(size_t, size_t)>& task);

private:
    std::function<unsigned(unsigned)> ask_;
    unsigned cores_ = 1;
};

} // namespace assetninja::texture
