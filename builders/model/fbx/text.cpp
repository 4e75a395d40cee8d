// A record of the text form is `Name: field, field { children }`, and an array is `*count { a: 1, 2, 3 }`. Line breaks
// mean nothing, so a record without children ends where the next name and colon stand.
#include "builders/common/sources.hpp"
#include "builders/model/fbx/records.hpp"
#include "builders/model/import/numbers.hpp"

#include <cmath>

namespace assetninja::model::fbx {
namespace {

bool ends_word(char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ':' || c == '{' || c == '}' || c == '"' || c == ';';
}

Field read_word(std::string_view word) {
    const auto is_all = [&](auto& number) {
        std::string_view rest = word;
        return take_number(rest, number) && rest.empty();
    };
    if (int64_t integer = 0; is_all(integer)) {
        return Field::of_integer(integer);
    }
    if (uint64_t large = 0; is_all(large)) {
        return Field::of_integer(static_cast<int64_t>(large)); // Some exporters write their IDs without a sign.
    }
    if (double real = 0; is_all(real)) {
        return Field::of_real(real);
    }
    return {.kind = Field::Kind::quoted, .bytes = word};
}

class TextParser {
public:
    explicit TextParser(std::string_view file) : file_(file), rest_(file) {}

    Tree parse() {
        if (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF")) {
            throw Error("this is not text in UTF-8" + note("if it is UTF-16, save it as UTF-8"));
        }
        rest_.remove_prefix(rest_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        Tree tree{.version = version_in_comment()};
        while (skip_space(rest_), !rest_.empty()) {
            const Record& record = read_record(tree.root.children, 0);
            if (const Record& version = record["FBXVersion"]; version && record.name == "FBXHeaderExtension") {
                check_version(tree.version = version.field().integer);
            }
        }
        if (tree.version == 0) {
            fail_damaged("it does not say which version of the format it has");
        }
        check_version(tree.version);
        return tree;
    }

private:
    /// The first line is such as "; FBX 7.4.0 project file". Returns 0 if it is not.
    int64_t version_in_comment() const {
        constexpr std::string_view start = "; FBX ";
        std::string_view text = rest_.starts_with(start) ? rest_.substr(start.size(), 3) : "";
        double version = 0;
        return take_number(text, version) && version > 0 && version < 10 ? std::llround(version * 1000) : 0;
    }

    [[noreturn]] void fail(const std::string& cause) const {
        const auto line = std::ranges::count(file_.substr(0, file_.size() - rest_.size()), '\n') + 1;
        fail_damaged(cause + " in line " + std::to_string(line));
    }

    std::string_view peek_word() const { return {rest_.begin(), std::ranges::find_if(rest_, ends_word)}; }

    /// Removes the text up to `last`, and `last` too, and returns that text.
    std::string_view take_until(char last) {
        const size_t size = rest_.find(last);
        if (size == std::string_view::npos) {
            art::fail_cut_short();
        }
        const std::string_view text = rest_.substr(0, size);
        rest_.remove_prefix(size + 1);
        return text;
    }

    bool skip(char wanted) {
        const bool is_there = rest_.starts_with(wanted);
        rest_.remove_prefix(is_there ? 1 : 0);
        return is_there;
    }

    Field read_array() {
        Field array{.kind = Field::Kind::text_array};
        if (!take_number(rest_, array.count) && !rest_.empty()) {
            fail("an array has no length");
        }
        take_until('{');
        skip_space(array.bytes = take_until('}'));
        array.bytes.remove_prefix(array.bytes.starts_with("a:") ? 2 : 0);
        return array;
    }

    void read_fields(Record& record) {
        while (skip_space(rest_), !rest_.empty()) {
            if (skip('"')) {
                record.fields.push_back({.kind = Field::Kind::quoted, .bytes = take_until('"')});
            } else if (skip('*')) {
                record.fields.push_back(read_array());
            } else if (!skip(',')) {
                const std::string_view word = peek_word();
                if (word.empty() || rest_.substr(word.size()).starts_with(':')) {
                    return;
                }
                record.fields.push_back(read_word(word));
                rest_.remove_prefix(word.size());
            }
        }
    }

    const Record& read_record(std::vector<Record>& list, size_t depth) {
        Record& record = list.emplace_back(Record{peek_word()});
        rest_.remove_prefix(record.name.size());
        if (rest_.empty() && (depth > 0 || list.size() > 1)) {
            art::fail_cut_short();
        }
        if (record.name.empty() || !skip(':')) {
            fail("a name and a colon are missing");
        }
        if (depth == deepest_record) {
            fail("records are nested more than " + std::to_string(deepest_record) + " deep");
        }
        read_fields(record);
        if (skip('{')) {
            while (skip_space(rest_), !skip('}')) {
                read_record(record.children, depth + 1);
            }
        } else if (depth == 0 && rest_.empty() && record.fields.empty()) {
            art::fail_cut_short();
        }
        return record;
    }

    std::string_view file_;
    std::string_view rest_;
};

} // namespace

Tree parse_text(std::string_view file) {
    return TextParser(file).parse();
}

} // namespace assetninja::model::fbx
