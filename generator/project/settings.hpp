// Which builders take a source, and with what settings. docs/settings.md gives the rules.
#pragma once

#include "generator/project/scan.hpp"
#include "host/declarations.hpp"

#include <functional>
#include <map>
#include <span>

namespace assetninja {

/// What the user has set for one source on one platform.
struct SourceSettings {
    std::optional<std::vector<std::string>> builders; ///< It is empty for "none". If it is absent, the patterns decide.
    std::map<std::string, std::string> by_builder;    ///< The text is JSON.
    std::optional<std::string> id;
    std::vector<Diagnostic> errors; ///< They come from settings files that would apply, but cannot be read.

    std::string_view json_for(const std::string& builder) const;
};

/// One value that the user has set for a source, and where.
struct SettingOrigin {
    std::string builder; ///< It is empty for the keys "builder" and "id".
    std::string key;     ///< It has dots between the keys of nested objects, as in "defines.FOG".
    std::string value;   ///< The text is JSON.
    std::string file;    ///< It is an absolute path, or "SETTINGS".
    int line = 0;        ///< It is 0 for SETTINGS.
};

using KeyFilter = std::function<bool(const std::string& key)>;

class Settings {
public:
    /// Throws if SETTINGS is at fault. A faulty file fails just the sources that it could apply to.
    Settings(const Target& target, const Scan& scan, unsigned threads);
    ~Settings();

    /// Any thread may call it. The result lives as long as this object.
    const SourceSettings& find(const SourcePath& path, const Platform& platform) const;

    /// Returns the values behind `find`, without those that others override, sorted by builder and key. Hints are not
    /// in it. To find a value's line takes a reading of its file, so `is_wanted` can choose among the builders' keys.
    std::vector<SettingOrigin> explain(const SourcePath& path, const Platform& platform,
                                       const KeyFilter& is_wanted = {}) const;

    /// If `diagnostic` is a builder's complaint about its settings, adds a note with the place of each that it is
    /// about.
    void add_origins_to(Diagnostic& diagnostic, const std::string& builder, const SourcePath& path,
                        const Platform& platform) const;

    /// Each has the absolute path of its settings file.
    const std::vector<Diagnostic>& diagnostics() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Returns the JSON settings of `builder`, with those of `hints` beneath the user's. Among hints, a later one wins, and
/// lists are united.
std::string apply_hints(std::span<const Hint* const> hints, const std::string& builder, std::string_view user_settings);

} // namespace assetninja
