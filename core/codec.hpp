// Turns values into bytes and back, for the database and for keys. Different values of one type never give the same
// bytes. A struct takes part by listing its members:
//
//     static auto fields(auto& self) { return std::tie(self.name, self.size); }
#pragma once

#include "core/name.hpp"
#include "core/thin_vector.hpp"

#include <assetninja/diagnostic.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace assetninja {

template <typename T>
concept HasFields = requires(T& value) { T::fields(value); };

template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

/// A vector of these is copied at once. A struct of numbers alone, without padding, says `using Plain = void;`.
template <typename T>
concept Plain = std::has_unique_object_representations_v<T> && (Scalar<T> || requires { typename T::Plain; });

class Encoder {
public:
    template <typename... Values>
    Encoder& add(const Values&... values) {
        (put(values), ...);
        return *this;
    }

    const std::string& bytes() const { return bytes_; }
    void clear() { bytes_.clear(); }
    void reserve(size_t size) { bytes_.reserve(size); }

private:
    void put(const Scalar auto& value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); }

    void put(std::string_view text) {
        put(static_cast<uint32_t>(text.size()));
        bytes_.append(text);
    }

    template <HasFields T>
    void put(const T& value) {
        std::apply([this](const auto&... members) { this->add(members...); }, T::fields(value));
    }

    template <typename T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) {
            put(*value);
        }
    }

    template <typename T>
    void put(const std::vector<T>& items) {
        put(static_cast<uint32_t>(items.size()));
        if constexpr (Plain<T>) {
            bytes_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
        } else {
            for (const T& item : items) {
                put(item);
            }
        }
    }

    template <typename T>
    void put(const ThinVector<T>& items) {
        put(items.vector());
    }

    std::string bytes_;
};

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}

    void read_all(auto&... values) { (read(values), ...); }

    void read(Scalar auto& value) { take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value); }

    void read(std::string& text) { text = take(count()); }
    void read(Name& name) { name = Name(take(count())); }

    template <HasFields T>
    void read(T& value) {
        std::apply([this](auto&... members) { this->read_all(members...); }, T::fields(value));
    }

    template <typename T>
    void read(std::optional<T>& value) {
        if (take(1).front() != 0) {
            read(value.emplace());
        }
    }

    template <typename T>
    void read(std::vector<T>& items) {
        items.resize(count());
        if constexpr (Plain<T>) {
            take(items.size() * sizeof(T)).copy(reinterpret_cast<char*>(items.data()), std::string_view::npos);
        } else {
            for (T& item : items) {
                read(item);
            }
        }
    }

    template <typename T>
    void read(ThinVector<T>& items) {
        std::vector<T> all;
        read(all);
        items = std::move(all);
    }

private:
    void require(size_t size) const {
        if (size > rest_.size()) {
            throw Error("a record is cut short");
        }
    }

    std::string_view take(size_t size) {
        require(size);
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    uint32_t count() {
        uint32_t count = 0;
        read(count);
        require(count);
        return count;
    }

    std::string_view rest_;
};

} // namespace assetninja
