#pragma once

#include <assetninja/diagnostic.hpp>

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace assetninja {

using Json = nlohmann::json;

/// A value in a JSON document that a person wrote. Reading it as something that it is not throws an Error with the
/// document's name, the line and the key. Copies are cheap and keep the document alive.
class Value {
public:
    /// Accepts comments and a byte order mark. Refuses a repeated key, and nesting deeper than 64.
    static Value parse(std::string text, std::string source);

    /// Wraps JSON that has no file and lines of its own. Errors start with `subject`, such as "settings".
    static Value wrap(Json json, std::string subject);

    const Json& json() const { return *json_; }

    bool is_null() const;
    bool is_boolean() const;
    bool is_number() const;
    bool is_list() const;
    bool is_object() const;

    const std::string& string() const;
    bool boolean() const; ///< 0 and 1 count too, since that is what CMake's generator expressions give.
    double number() const;
    int64_t integer(int64_t min, int64_t max) const;
    const std::string& one_of(const std::vector<std::string>& choices) const;
    std::vector<std::string> strings() const; ///< A list of strings. One string counts as a list of one.

    std::vector<Value> items() const;
    std::vector<std::pair<std::string, Value>> members() const; ///< The list is sorted by key.
    std::optional<Value> find(std::string_view key) const;
    Value at(std::string_view key) const;

    /// Refuses any other key, with a suggestion. "$schema" is always allowed.
    void allow_keys(const std::vector<std::string>& keys) const;

    /// Returns a message about this value. Finding its line means parsing the document again.
    Diagnostic diagnostic(Severity severity, const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const;

private:
    struct Document;

    Value(std::shared_ptr<const Document> document, const Json& json);
    void expect(bool holds, std::string_view what) const;

    std::shared_ptr<const Document> document_;
    const Json* json_;
};

/// Returns the value as one line of JSON. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& json);

} // namespace assetninja
