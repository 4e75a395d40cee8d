#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace assetninja {

/// An interned string, which takes the size of a pointer. It is for texts that occur many times, such as a path or a
/// product's type. Each distinct text is kept once, until the program ends. Any thread may make one.
class Name {
public:
    Name() = default;
    explicit Name(std::string_view text);

    const std::string& text() const { return *text_; }
    bool empty() const { return text_->empty(); }

    operator const std::string&() const { return *text_; } // NOLINT(google-explicit-constructor)
    operator std::string_view() const { return *text_; }   // NOLINT(google-explicit-constructor)

    bool operator==(const Name&) const = default;
    bool operator==(std::string_view other) const { return *text_ == other; }
    std::strong_ordering operator<=>(const Name& other) const { return *text_ <=> *other.text_; }
    std::strong_ordering operator<=>(std::string_view other) const { return std::string_view(*text_) <=> other; }

    struct Hasher {
        size_t operator()(Name name) const noexcept { return std::hash<const void*>()(name.text_); }
    };

private:
    static const std::string nothing;

    const std::string* text_ = &nothing;
};

inline std::string_view format_as(const Name& name) {
    return name.text();
}

} // namespace assetninja
