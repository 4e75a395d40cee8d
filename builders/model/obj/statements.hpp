// The text of OBJ and MTL files, a statement at a time.
#pragma once

#include <assetninja/builder.hpp>

#include <set>
#include <span>

namespace assetninja::model {

class Statements {
public:
    /// `keys` are those of the format, in their usual letter case and with the commonest first.
    Statements(sdk::Request& request, std::string path, const std::vector<std::string>& keys,
               std::set<std::string>& losses);

    /// Moves to the next statement or line of comment, and returns false at the end of the file. A statement with an
    /// unknown key goes to the losses, unless its key starts with "map_".
    bool next();

    /// Whether the file ends on this statement's line, as one that is cut short does.
    bool is_unfinished() const { return rest_.empty() && !text_.ends_with('\n'); }

    /// Returns `text`, which is a name in this statement, and refuses it unless it is UTF-8.
    std::string name(std::string_view text) const;

    /// If the statement is unfinished, the message says that the file is cut short.
    [[noreturn]] void fail(const std::string& message) const;

    std::string place() const { return path_ + ":" + std::to_string(line_); }
    bool is_from_blender() const { return text_.starts_with("# Blender"); }

    std::string_view key;    ///< It has its usual letter case. That of a comment starts with '#'.
    std::string_view values; ///< They have no blank at either end, and no comment after them.

private:
    std::string_view take_statement();
    void report_unknown_key();

    std::string path_;
    const std::vector<std::string>& keys_;
    std::set<std::string>& losses_;
    std::string text_;
    std::string_view rest_;
    std::string joined_; ///< A statement that has several lines.
    int line_ = 0;
    int lines_read_ = 0;
    std::set<std::string> unknown_keys_;
};

inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

inline void skip_blanks(std::string_view& text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
}

/// Removes the first word and the blanks after it from `text`, and returns the word.
std::string_view take_word(std::string_view& text);

/// Fills `numbers` from the front of `text`, as far as its words are finite numbers. Returns how many it has taken.
size_t take_numbers(std::string_view& text, std::span<float> numbers);

} // namespace assetninja::model
