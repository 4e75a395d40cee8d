// What kind of place an absolute path is in. That decides how a file there goes into a key.
#pragma once

#include "generator/project/target.hpp"
#include "host/observation.hpp"

namespace assetninja {

/// The folders outside the project that hold installed software, as one builder sees them. A path there is the same for
/// every checkout, while any other path outside may have been worked out from the checkout's own.
class InstalledFolders {
public:
    InstalledFolders() = default;

    /// They are the system's folders, those of PATH and of the search paths, the hidden folders in HOME, and the
    /// folders of the builder's `programs` and of the files that its arguments name.
    InstalledFolders(const Target& target, const BuilderConfig& builder, std::span<const std::string> programs);

    bool contain(std::string_view path) const;

private:
    void add(const std::string& folder);
    void add_prefix_of(const std::string& folder);

    const Target* target_ = nullptr;
    std::vector<std::string> folders_;
    std::string hidden_in_home_;
};

/// Returns whether an access to `path` says nothing about the inputs of a job. That is so for the folders above the
/// project, the build's own state, and the .pyc files that Python has made from their present sources.
bool is_irrelevant(const Target& target, const std::string& path, const Access& access);

/// Returns where a program really is, in a form that can go into a key. A Python in a virtual environment is a link to
/// the system's, but counts as another program.
std::string place_of_program(const Target& target, const std::string& program);

} // namespace assetninja
