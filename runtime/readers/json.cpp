#include "json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace assetninja::readers {

JsonDocument::JsonDocument(std::string_view text)
    : json_(std::make_unique<nlohmann::json>(nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false))) {
    if (!json_->is_object()) {
        fault_ = "its JSON is damaged";
    }
}

JsonDocument::~JsonDocument() = default;

bool Field::expect(bool holds, std::string_view otherwise) const {
    if (!holds && fault_->empty()) {
        fault_->append("'").append(key_).append("' ").append(otherwise);
    }
    return holds;
}

bool Field::is_object() const {
    return *this && value_->is_object();
}

Field Field::operator[](std::string_view key) const {
    if (*this && expect(is_object(), "is not an object")) {
        if (const auto found = value_->find(key); found != value_->end()) {
            return {&*found, key, fault_};
        }
    }
    return {nullptr, key, fault_};
}

Field Field::at(std::uint32_t index) const {
    if (*this && value_->is_array() && index < value_->size()) {
        return {&(*value_)[index], key_, fault_};
    }
    expect(false, "has no element " + std::to_string(index));
    return {nullptr, key_, fault_};
}

std::vector<Field> Field::items() const {
    std::vector<Field> fields;
    if (*this && expect(value_->is_array(), "is not a list")) {
        for (const nlohmann::json& item : *value_) {
            fields.push_back({&item, key_, fault_});
        }
    }
    return fields;
}

std::vector<Field> Field::members() const {
    std::vector<Field> fields;
    if (*this && expect(is_object(), "is not an object")) {
        for (const auto& [key, value] : *value_->get_ptr<const nlohmann::json::object_t*>()) {
            fields.push_back({&value, key, fault_});
        }
    }
    return fields;
}

std::uint32_t Field::number(std::optional<std::uint32_t> fallback) const {
    if (!*this) {
        return expect(fallback.has_value(), "is missing") ? *fallback : 0;
    }
    // glTF allows 1.0 for 1.
    const double value = value_->is_number() ? value_->get<double>() : -1;
    const bool fits = value >= 0 && value <= UINT32_MAX && value == std::floor(value);
    return expect(fits, "is not a whole number of 32 bits") ? static_cast<std::uint32_t>(value) : 0;
}

float Field::real(std::optional<float> fallback) const {
    if (!*this) {
        return expect(fallback.has_value(), "is missing") ? *fallback : 0;
    }
    constexpr double largest = std::numeric_limits<float>::max();
    return expect(value_->is_number(), "is not a number")
               ? static_cast<float>(std::clamp(value_->get<double>(), -largest, largest))
               : 0;
}

std::string Field::text(const char* fallback) const {
    if (!*this) {
        expect(fallback != nullptr, "is missing");
        return fallback != nullptr ? fallback : "";
    }
    return expect(value_->is_string(), "is not a string") ? value_->get<std::string>() : "";
}

bool Field::flag(bool fallback) const {
    return *this && expect(value_->is_boolean(), "is not true or false") ? value_->get<bool>() : fallback;
}

std::vector<std::uint32_t> Field::numbers() const {
    return map([](const Field& item) { return item.number(); });
}

std::vector<float> Field::reals() const {
    return map([](const Field& item) { return item.real(); });
}

void Field::fill(std::span<float> values) const {
    if (const std::vector<float> given = reals();
        *this && expect(given.size() == values.size(), "has the wrong length")) {
        std::ranges::copy(given, values.begin());
    }
}

} // namespace assetninja::readers
