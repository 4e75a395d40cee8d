#include "builders/model/fbx/records.hpp"

#include "builders/common/sources.hpp"
#include "builders/model/import/numbers.hpp"
#include "builders/model/import/surface.hpp"

#include <libdeflate.h>

#include <array>
#include <memory>

namespace assetninja::model::fbx {
namespace {

/// A number that the type cannot hold becomes infinite, or the largest integer. Later checks refuse both.
template <typename Number, typename Stored>
Number narrow(Stored stored) {
    if constexpr (std::is_integral_v<Number> && std::is_floating_point_v<Stored>) {
        constexpr auto bound = static_cast<Stored>(std::numeric_limits<Number>::max());
        return std::abs(stored) < bound ? static_cast<Number>(stored) : std::numeric_limits<Number>::max();
    } else {
        return static_cast<Number>(stored);
    }
}

void inflate(std::string_view zipped, char* bytes, size_t size, std::string_view name) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) {
        throw std::bad_alloc();
    }
    if (libdeflate_zlib_decompress(inflater.get(), zipped.data(), zipped.size(), bytes, size, nullptr) !=
        LIBDEFLATE_SUCCESS) {
        fail_damaged("the array '" + std::string(name) + "' cannot be unpacked");
    }
}

template <typename Number, typename Stored>
std::vector<Number> unpack(const Field& array, std::string_view name) {
    constexpr size_t best_deflate_ratio = 1032;
    const bool is_zipped = array.kind == Field::Kind::zipped_array;
    const size_t size = size_t{array.count} * sizeof(Stored);
    if (size > array.bytes.size() * (is_zipped ? best_deflate_ratio : 1)) {
        fail_damaged("the array '" + std::string(name) + "' is shorter than it says");
    }
    const auto inflated = std::make_unique_for_overwrite<char[]>(is_zipped ? size : 0);
    if (is_zipped) {
        inflate(array.bytes, inflated.get(), size, name);
    }
    const char* next = is_zipped ? inflated.get() : array.bytes.data();
    std::vector<Number> numbers(array.count);
    for (Number& number : numbers) {
        std::array<char, sizeof(Stored)> bytes;
        std::memcpy(bytes.data(), next, bytes.size());
        if (array.is_big_endian) {
            std::ranges::reverse(bytes);
        }
        number = narrow<Number>(std::bit_cast<Stored>(bytes));
        next += bytes.size();
    }
    return numbers;
}

/// Takes an element from the front of `text`. Whatever is not a number, such as "1.#IND", is NaN.
template <typename Number>
Number take_element(std::string_view& text) {
    const auto ends_element = [](char c) { return c == ',' || c == ';' || static_cast<unsigned char>(c) <= ' '; };
    const auto take_whole = [&](auto& number) {
        std::string_view rest = text;
        const bool is_whole = take_number(rest, number) && (rest.empty() || ends_element(rest.front()));
        text = is_whole ? rest : text;
        return is_whole;
    };
    if (int64_t integer = 0; std::is_integral_v<Number> && take_whole(integer)) {
        return narrow<Number>(integer);
    }
    if (double real = 0; take_whole(real)) {
        return narrow<Number>(real);
    }
    text = {std::ranges::find_if(text, ends_element), text.end()};
    return narrow<Number>(std::numeric_limits<double>::quiet_NaN());
}

template <typename Number>
std::vector<Number> read_text_array(const Field& array) {
    std::vector<Number> numbers;
    numbers.reserve(std::min<size_t>(array.count, array.bytes.size() / 2 + 1));
    for (std::string_view text = array.bytes; skip_space(text), !text.empty();) {
        if (text.front() != ',') {
            numbers.push_back(take_element<Number>(text));
        }
        text.remove_prefix(text.starts_with(',') ? 1 : 0);
    }
    return numbers;
}

} // namespace

Field Field::of_integer(int64_t number) {
    return {.kind = Kind::integer, .integer = number, .real = static_cast<double>(number)};
}

Field Field::of_real(double number) {
    return {.kind = Kind::real, .integer = narrow<int64_t>(number), .real = number};
}

std::string Field::text() const {
    if (kind != Kind::quoted || bytes.find('&') == std::string_view::npos) {
        return std::string(is_text() ? bytes : "");
    }
    constexpr std::array<std::pair<std::string_view, char>, 3> escapes{
        {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}}};
    std::string plain;
    for (std::string_view rest = bytes; !rest.empty();) {
        const auto escape = std::ranges::find_if(escapes, [&](const auto& e) { return rest.starts_with(e.first); });
        plain += escape != escapes.end() ? escape->second : rest.front();
        rest.remove_prefix(escape != escapes.end() ? escape->first.size() : 1);
    }
    return plain;
}

const Record& Record::operator[](std::string_view child) const {
    static const Record nothing;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found != children.end() ? *found : nothing;
}

const Field& Record::field(size_t place) const {
    static const Field nothing;
    return place < fields.size() ? fields[place] : nothing;
}

template <typename Number>
std::vector<Number> Record::numbers() const {
    const Field& array = field();
    if (!array.is_array()) {
        std::vector<Number> numbers;
        numbers.reserve(fields.size());
        for (const Field& item : fields) {
            numbers.push_back(item.kind == Field::Kind::integer ? narrow<Number>(item.integer)
                                                                : narrow<Number>(item.real));
        }
        return numbers;
    }
    if (array.count > most_surface_items) {
        throw Error("the array '" + std::string(name) + "' has more than the limit of " +
                    std::to_string(most_surface_items) + " numbers");
    }
    switch (array.element) {
    case 'd':
        return unpack<Number, double>(array, name);
    case 'f':
        return unpack<Number, float>(array, name);
    case 'i':
        return unpack<Number, int32_t>(array, name);
    case 'l':
        return unpack<Number, int64_t>(array, name);
    case 'b':
    case 'c':
        return unpack<Number, uint8_t>(array, name);
    default:
        return read_text_array<Number>(array);
    }
}

template std::vector<float> Record::numbers() const;
template std::vector<double> Record::numbers() const;
template std::vector<int32_t> Record::numbers() const;
template std::vector<int64_t> Record::numbers() const;

Tree parse(std::string_view file) {
    Tree tree = file.starts_with("Kaydara FBX Binary") ? parse_binary(file) : parse_text(file);
    // Without its connections, a file would pass for an empty scene.
    if (!tree.root["Objects"] || !tree.root["Connections"]) {
        throw Error("the file is cut short" + note("it has no list of objects, or none of their connections"));
    }
    return tree;
}

void skip_space(std::string_view& text) {
    while (!text.empty() && (static_cast<unsigned char>(text.front()) <= ' ' || text.front() == ';')) {
        text.remove_prefix(text.front() == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    }
}

void check_version(int64_t version) {
    if (version < 7000) {
        throw Error("this is version " + std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 100) +
                    " (" + std::to_string(version) + ") of FBX, and only version 7 is read" +
                    note("export it again as FBX 2011 or later, or convert it with Autodesk's FBX Converter"));
    }
}

void fail_damaged(const std::string& cause) {
    throw Error("cannot read this as FBX: " + cause + note("it may be damaged, or in another format: export it again"));
}

} // namespace assetninja::model::fbx
