// Keeps a scan up to date from file events.
#pragma once

#include "generator/project/scan.hpp"

namespace assetninja {

/// Brings `scan` up to date about one file, which may have come or gone. Returns false if a full scan is needed
/// instead.
bool update_scan(const Target& target, Scan& scan, const std::string& file);

/// Returns the stat that `scan` has for the file, if it has the file.
std::optional<FileStat> find_in_scan(const Target& target, const Scan& scan, const std::string& file);

/// Returns whether the file would be a source or a settings file, judging by its path alone.
bool is_source_or_settings(const Target& target, const std::string& file);

} // namespace assetninja
