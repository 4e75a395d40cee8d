// The syntax of FBX files. Both the binary form and the text form are a tree of named records, each with a list of
// fields. All text and all arrays are views of the file, and an array is unpacked only when it is asked for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assetninja::model::fbx {

struct Field {
    enum class Kind : uint8_t {
        integer,
        real,
        bytes,        ///< A string or a blob of the binary form.
        quoted,       ///< A string or a bare word of the text form, with its escapes.
        plain_array,  ///< Numbers as they lie in memory.
        zipped_array, ///< The same in a zlib stream.
        text_array,   ///< Numbers with commas between them.
    };

    Kind kind = Kind::integer;
    char element = 0; ///< The binary form's letter for the type of an array's elements.
    bool is_big_endian = false;
    uint32_t count = 0; ///< Of an array's elements.
    int64_t integer = 0;
    double real = 0; ///< An integer has this too.
    std::string_view bytes;

    bool is_number() const { return kind <= Kind::real; }
    bool is_text() const { return kind == Kind::bytes || kind == Kind::quoted; }
    bool is_array() const { return kind >= Kind::plain_array; }

    static Field of_integer(int64_t number);
    static Field of_real(double number);

    /// It is empty unless the field is text.
    std::string text() const;
};

/// What is missing reads as an empty record, a zero or empty text. The format leaves most things out at will.
struct Record {
    std::string_view name;
    std::vector<Field> fields;
    std::vector<Record> children;

    explicit operator bool() const { return !name.empty(); }

    /// Returns the first child of that name.
    const Record& operator[](std::string_view child) const;

    const Field& field(size_t place = 0) const;

    /// The elements of its array. `Number` is float, double, int32_t or int64_t.
    template <typename Number>
    std::vector<Number> numbers() const;
};

struct Tree {
    Record root;
    int64_t version = 0; ///< 7400 stands for 7.4.
};

/// Reads either form, and refuses a version before 7. The bytes must outlive the tree.
Tree parse(std::string_view file);

// The rest is for the two parsers.

constexpr size_t deepest_record = 64;

Tree parse_binary(std::string_view file);
Tree parse_text(std::string_view file);

/// Removes the blanks, line breaks and comments at the front of `text`.
void skip_space(std::string_view& text);

void check_version(int64_t version);

[[noreturn]] void fail_damaged(const std::string& cause);

} // namespace assetninja::model::fbx
