// A record of the binary form is: the offset of its end, the number and the size of its fields, its name, the fields,
// and its children. A record of zeros ends a list. From version 7.5 on, those three numbers have 64 bits.
#include "builders/common/sources.hpp"
#include "builders/model/fbx/records.hpp"

#include <array>

namespace assetninja::model::fbx {
namespace {

class BinaryParser {
public:
    explicit BinaryParser(std::string_view file) : file_(file) {}

    Tree parse() {
        constexpr size_t magic_size = 22;
        take(magic_size);
        is_big_endian_ = take_number<uint8_t>() != 0;
        Tree tree{.version = take_number<uint32_t>()};
        check_version(tree.version);
        has_long_sizes_ = tree.version >= 7500;
        while (read_record(tree.root.children, 0)) {
        }
        return tree;
    }

private:
    std::string_view take(uint64_t size) {
        const std::string_view bytes = art::slice(file_, offset_, size);
        offset_ += size;
        return bytes;
    }

    template <typename Number>
    Number take_number() {
        std::array<char, sizeof(Number)> bytes{};
        take(bytes.size()).copy(bytes.data(), bytes.size());
        if (is_big_endian_) {
            std::ranges::reverse(bytes);
        }
        return std::bit_cast<Number>(bytes);
    }

    uint64_t take_size() { return has_long_sizes_ ? take_number<uint64_t>() : take_number<uint32_t>(); }

    [[noreturn]] void fail(const std::string& cause) const {
        fail_damaged(cause + " at byte " + std::to_string(offset_));
    }

    Field read_array(char element) {
        Field array{.element = element, .is_big_endian = is_big_endian_, .count = take_number<uint32_t>()};
        const auto encoding = take_number<uint32_t>();
        if (encoding > 1) {
            fail("an array has an unknown encoding");
        }
        array.kind = encoding == 0 ? Field::Kind::plain_array : Field::Kind::zipped_array;
        array.bytes = take(take_number<uint32_t>());
        return array;
    }

    Field read_field() {
        switch (const char type = take_number<char>()) {
        case 'B':
        case 'C':
        case 'Z':
            return Field::of_integer(take_number<uint8_t>());
        case 'Y':
            return Field::of_integer(take_number<int16_t>());
        case 'I':
            return Field::of_integer(take_number<int32_t>());
        case 'L':
            return Field::of_integer(take_number<int64_t>());
        case 'F':
            return Field::of_real(take_number<float>());
        case 'D':
            return Field::of_real(take_number<double>());
        case 'R':
        case 'S':
            return {.kind = Field::Kind::bytes, .bytes = take(take_number<uint32_t>())};
        case 'b':
        case 'c':
        case 'd':
        case 'f':
        case 'i':
        case 'l':
            return read_array(type);
        default:
            fail("a field has an unknown type");
        }
    }

    /// Returns false at the end of a list.
    bool read_record(std::vector<Record>& list, size_t depth) {
        const uint64_t end = take_size();
        const uint64_t field_count = take_size();
        const uint64_t fields_size = take_size();
        const std::string_view name = take(take_number<uint8_t>());
        if (end == 0) {
            return false;
        }
        if (end > file_.size()) {
            art::fail_cut_short();
        }
        if (end < offset_ || fields_size > end - offset_ || field_count > fields_size / 2) {
            fail("a record has the wrong size");
        }
        if (depth == deepest_record) {
            fail("records are nested more than " + std::to_string(deepest_record) + " deep");
        }
        Record& record = list.emplace_back(Record{name});
        const uint64_t fields_end = offset_ + fields_size;
        record.fields.reserve(std::min<uint64_t>(field_count, 16));
        while (record.fields.size() < field_count && offset_ < fields_end) {
            record.fields.push_back(read_field());
        }
        if (offset_ > fields_end) {
            fail("a field reaches past its record");
        }
        offset_ = fields_end;
        while (offset_ < end && read_record(record.children, depth + 1)) {
        }
        if (offset_ > end) {
            fail("a record reaches past its parent");
        }
        offset_ = end;
        return true;
    }

    std::string_view file_;
    uint64_t offset_ = 0;
    bool is_big_endian_ = false;
    bool has_long_sizes_ = false;
};

} // namespace

Tree parse_binary(std::string_view file) {
    return BinaryParser(file).parse();
}

} // namespace assetninja::model::fbx
