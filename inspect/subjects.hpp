// What the user is asking about.
#pragma once

#include "inspect/inspection.hpp"

namespace assetninja {

/// A source, one of its products, or a file that is not built, on one platform.
struct Subject {
    Inspection* inspection = nullptr;
    const Platform* platform = nullptr;
    const Source* source = nullptr;           ///< It is null for a file that is not built.
    const Job* job = nullptr;                 ///< It is set for a product.
    const DeclaredProduct* product = nullptr; ///< It is set for a product.
    std::string file;                         ///< It is set for a file that is not built: see `name_for`.
};

/// Each of `words` is the first of these that fits: the path of a source's or a product's file from the working
/// folder, a source path, a product's path, a folder or a pattern of sources, or the path of any other file. Throws,
/// and suggests a spelling, if none does.
std::vector<Subject> find_subjects(Inspections& inspections, const std::vector<std::string>& words);

/// Returns the user's source that `word` stands for, if it cannot stand for anything else.
std::optional<std::string> find_source_path(const Target& target, const Scan& scan, const std::string& word);

/// Returns the source path that stands for the absolute `file`, or else `file` itself.
std::string name_for(const Platform& platform, const std::string& file);

} // namespace assetninja
