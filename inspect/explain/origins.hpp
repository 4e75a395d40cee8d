// What gave a source its builders and its settings.
#pragma once

#include "inspect/inspection.hpp"

namespace assetninja {

/// One value that a builder gets, or a source's "id" or "builder". A file gives it, or hints, or the builder
/// itself to a variant.
struct Setting : SettingOrigin {
    std::vector<std::string> hinted_by;

    /// Returns text such as "/game/assets/assetninja.json:3", or "a hint from 'a.material'".
    std::string describe_origin() const;
};

class Origins {
public:
    explicit Origins(Inspection& inspection);

    /// Returns the source's settings, without those of builders that do not take it.
    std::vector<Setting> settings_of(const Source& source) const;

    /// Returns the settings that the job gets. For a variant, these are its own and not its source's.
    std::vector<Setting> settings_of(const Job& job) const;

    /// Says why `builder` takes `source` or, if it is null, why none does.
    std::string explain_choice(const Source& source, const Builder* builder) const;

private:
    struct GivenHint {
        const Source* giver;
        const Hint* hint;
    };

    std::span<const GivenHint> hints_for(const Source& source) const;

    const Settings& settings_;
    std::unordered_map<const Source*, std::vector<GivenHint>> hints_;
};

} // namespace assetninja
