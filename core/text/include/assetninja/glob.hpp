#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assetninja {

/// A pattern for whole paths. `*`, `?` and `[a-z]` stay within one name, `**` as a name of its own stands for any
/// number of folders, and a backslash makes the next character plain.
class Glob {
public:
    explicit Glob(std::string pattern);

    static bool has_wildcards(std::string_view text) { return text.find_first_of("*?[") != std::string_view::npos; }

    /// Returns A glob that matches just `path`.
    static std::string escape(std::string_view path);

    bool matches(std::string_view path) const {
        // Most paths fail on their last character.
        return (plain_ending_ == 0 || path.ends_with(pattern_.back())) && matches_whole(path);
    }

    /// Returns the folder that every match is in or below. It is empty, or ends with '/'.
    std::string_view folder() const;

    /// Returns whether a match can be in a subfolder of `folder()`.
    bool is_recursive() const;

    /// Returns pieces of text that every match contains. Every match ends with the first piece, which may be empty.
    std::vector<std::string_view> plain_parts() const;

private:
    bool matches_whole(std::string_view path) const;

    std::string pattern_;
    size_t plain_ending_; ///< The length of the text that every match ends with.
};

/// Patterns as in a .gitignore file. One without a '/' matches at any depth, one that matches a folder matches all
/// that is in it, a final '/' matches folders only, '!' negates, and the last pattern that matches decides.
class Patterns {
public:
    /// What a pattern such as `*.gltf` applies to. A folder called "ship.gltf" does not make models of its files.
    enum class Extensions { of_files_and_folders, of_files };

    Patterns() = default;
    explicit Patterns(const std::vector<std::string>& patterns,
                      Extensions extensions = Extensions::of_files_and_folders);

    bool matches(std::string_view path, bool is_folder = false) const;

    /// Returns the positions in the list of all patterns that match the file `path`, negated or not, in ascending
    /// order.
    std::vector<size_t> find_all(std::string_view path) const;

    bool is_negated(size_t place) const { return patterns_[place].negated; }

private:
    struct Pattern {
        Glob glob;
        bool anchored;
        bool for_files;
        bool for_folders;
        bool negated;

        bool matches(std::string_view path, bool is_folder) const;
    };

    void build_index();
    void visit_candidates(std::string_view path, auto visit) const;

    std::vector<Pattern> patterns_;
    /// The patterns' positions, by the hash of three characters that every match has in a row.
    std::vector<std::vector<size_t>> index_;
    std::vector<size_t> unindexed_; ///< The positions of the other patterns, in descending order.
};

} // namespace assetninja
