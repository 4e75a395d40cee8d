// Checked access to JSON, without exceptions.
//
// What is missing or of the wrong type reads as zero or empty, and the document remembers the first such fault. So a
// reader goes straight through, and asks once at the end.
#pragma once

#include <assetninja/readers/read.hpp>

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace assetninja::readers {

class JsonDocument;

/// A value, or the place where one could have been.
class Field {
public:
    explicit operator bool() const { return value_ != nullptr; }
    std::string_view key() const { return key_; }
    bool is_object() const;

    /// `key` must outlive the result.
    Field operator[](std::string_view key) const;

    /// An element that must be there.
    Field at(std::uint32_t index) const;

    /// A missing list or object is empty.
    std::vector<Field> items() const;
    std::vector<Field> members() const;

    /// Without a fallback the value must be there.
    std::uint32_t number(std::optional<std::uint32_t> fallback = {}) const;
    float real(std::optional<float> fallback = {}) const;
    std::string text(const char* fallback = nullptr) const;
    bool flag(bool fallback) const;

    std::optional<std::uint32_t> optional_number() const { return *this ? std::optional(number()) : std::nullopt; }
    std::vector<std::uint32_t> numbers() const;
    std::vector<float> reals() const;

    /// Fills `values` from a list of just that length, and leaves them alone if it is missing.
    void fill(std::span<float> values) const;

    /// What `read` makes of each item.
    template <class Reader>
    auto map(Reader read) const {
        std::vector<std::invoke_result_t<Reader, const Field&>> results;
        for (const Field& item : items()) {
            results.push_back(read(item));
        }
        return results;
    }

    /// Records a fault such as "'count' is zero" unless `holds`, which it returns.
    bool expect(bool holds, std::string_view otherwise) const;

private:
    friend JsonDocument;

    Field(const nlohmann::json* value, std::string_view key, std::string* fault)
        : value_(value), key_(key), fault_(fault) {}

    const nlohmann::json* value_;
    std::string_view key_;
    std::string* fault_;
};

class JsonDocument {
public:
    explicit JsonDocument(std::string_view text);
    JsonDocument(const JsonDocument&) = delete;
    ~JsonDocument();

    Field root() { return {json_.get(), "the document", &fault_}; }

    /// `value`, unless there has been a fault.
    template <class Value>
    Read<Value> finish(Value value) const {
        return fault_.empty() ? Read<Value>(std::move(value)) : Read<Value>(ReadError{fault_});
    }

private:
    std::unique_ptr<nlohmann::json> json_;
    std::string fault_;
};

} // namespace assetninja::readers
