// What verify finds, and how it says so.
#pragma once

#include "inspect/printer.hpp"
#include "inspect/verify/trial.hpp"

namespace assetninja {

struct Fault {
    enum class Kind : uint8_t {
        nondeterministic,
        undeclared, ///< It reads a file that it has not declared.
        failure,    ///< It has succeeded, and fails now.
        outdated,   ///< Reruns agree with each other, but not with the record.
        cache,      ///< Reruns agree with each other, but not with a cache's entry.
    };

    Kind kind = Kind::nondeterministic;
    Trial trial;
    std::string detail;
    std::string place; ///< The undeclared file, if that is known, or the cache.
};

/// The result of verifying one target.
struct Verification {
    const Target* target = nullptr;
    size_t jobs = 0;     ///< The number of jobs that were run again.
    size_t cached = 0;   ///< How many of those have an entry in a cache.
    size_t outdated = 0; ///< Jobs and sources that have no result to compare with.
    std::vector<Fault> faults;

    bool has_passed() const { return faults.empty() && outdated == 0; }
};

/// A fault that many jobs share is printed once.
void print_text(const Verification& verification, Printer& printer);

void write_json(const Verification& verification, JsonWriter& json);

} // namespace assetninja
