#include "measure.hpp"

int main() {
    constexpr std::size_t small_store = 1'000;
    constexpr std::size_t large_store = 1'000'000;
    report_look_up(small_store);
    report_look_up(large_store);
    report_lock_costs(small_store);
    report_lock_costs(large_store);
    report_frame_costs(small_store, large_store);
}
