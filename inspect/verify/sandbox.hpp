#pragma once

#include <set>
#include <string>
#include <unordered_set>

namespace assetninja {

/// Copies of a few files, each at its whole absolute path below a root, so that the way from one to another is as it
/// was. They are never links, through which a builder could reach or change an original.
class Sandbox {
public:
    explicit Sandbox(std::string root) : root_(std::move(root)) {}

    /// Returns where the copy of a file or folder is, or would be.
    std::string copy_of(std::string_view path) const;

    /// Replaces the path of each copy in `text` with that of its original.
    std::string with_originals(std::string text) const;

    void add_folder(const std::string& folder);

    /// Copies a file that stays for as long as the sandbox does.
    void add_file(const std::string& file);

    /// Makes these the sandbox's only files, besides those of `add_file`. Those that it has already are not copied
    /// again.
    void hold(std::set<std::string> files);

private:
    void copy(const std::string& file);

    std::string root_;
    std::unordered_set<std::string> folders_;
    std::unordered_set<std::string> lasting_;
    std::set<std::string> held_;
};

} // namespace assetninja
