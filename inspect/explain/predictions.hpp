// What the next build would do.
#pragma once

#include "inspect/inspection.hpp"

namespace assetninja {

enum class Prediction : uint8_t {
    current,
    run,
    restore,   ///< It is restored from the local cache, or from an equal job of another platform.
    may_prune, ///< It runs only if something before it comes out changed.
    undecided, ///< It depends on intermediates that are still to be made.
    wait,
    fail,
};

struct PredictionWords {
    std::string_view name;  ///< For JSON.
    std::string_view verb;  ///< For the dry run.
    std::string_view state; ///< For `explain`.
};

PredictionWords words_for(Prediction prediction);

class Predictions {
public:
    explicit Predictions(Inspection& inspection);

    Prediction of(const Job& job) const;

    /// Returns nothing if the source is not selected, or if it has a plan, since each job then has its own prediction.
    std::optional<Prediction> of(const Source& source) const;

private:
    Inspection& inspection_;
    bool expects_intermediates_;
};

} // namespace assetninja
