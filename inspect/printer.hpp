// An answer can have a million lines, so it is written as it is made.
#pragma once

#include <fmt/format.h>

#include <functional>

namespace assetninja {

class Printer {
public:
    using Sink = std::function<void(std::string_view)>;

    /// Prints to standard output.
    Printer();
    explicit Printer(Sink sink) : sink_(std::move(sink)) {}

    void write(std::string_view text) {
        buffer_.append(text);
        if (buffer_.size() >= 1U << 16U) {
            flush();
        }
    }

    template <typename... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to(std::back_inserter(buffer_), format, std::forward<Values>(values)...);
        write("\n");
    }

    /// Call it at the end. Throws if the text cannot be written.
    void flush();

private:
    Sink sink_;
    std::string buffer_;
};

/// A reader of `file` sees all of what `print` prints, or what was there before.
void print_to_file(const std::string& file, const std::function<void(Printer&)>& print);

/// Writes one JSON value piece by piece, with each item of the outermost list or object on a line of its own. A `text`
/// is written without '<', so it can stand in a web page's script.
class JsonWriter {
public:
    explicit JsonWriter(Printer& printer) : printer_(printer) {}

    // In an object, each value follows its key.
    JsonWriter& key(std::string_view name);
    void text(std::string_view value);
    void number(uint64_t value) { verbatim(fmt::format_int(value).c_str()); }
    void boolean(bool value) { verbatim(value ? "true" : "false"); }
    void verbatim(std::string_view json);

    void object(const auto& write_members) { enclose("{", write_members, "}"); }
    void list(const auto& write_items) { enclose("[", write_items, "]"); }

    /// Writes A list with an object for each of `items`.
    void objects(const auto& items, const auto& write_members) {
        list([&] {
            for (const auto& item : items) {
                object([&] { write_members(item); });
            }
        });
    }

    void texts(const auto& items) {
        list([&] {
            for (const auto& item : items) {
                text(item);
            }
        });
    }

private:
    void enclose(std::string_view opening, const auto& write_contents, std::string_view closing) {
        verbatim(opening);
        needs_comma_ = false;
        ++depth_;
        write_contents();
        needs_comma_ = true;
        printer_.write(closing);
        printer_.write(--depth_ == 0 ? "\n" : "");
    }

    Printer& printer_;
    int depth_ = 0;
    bool needs_comma_ = false;
};

/// Returns the spaces for a depth. They stop growing at some depth, or the text of a long chain would have quadratic
/// size.
std::string indentation(size_t depth);

/// Returns text such as "1 job" or "2 jobs".
std::string count_of(size_t count, std::string_view noun);

} // namespace assetninja
