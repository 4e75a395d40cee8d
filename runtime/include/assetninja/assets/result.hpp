// Results that read like std::expected, for code that builds as C++20 and without exceptions.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

namespace assetninja {

namespace detail {

/// Ends the program, in every build type, when a caller has broken a contract.
inline void require(bool condition, const char* complaint) {
    if (!condition) {
        std::fprintf(stderr, "assetninja: error: %s\n", complaint);
        std::abort();
    }
}

} // namespace detail

/// A value or an error. `Value` may be void or a reference. Asking for the one that is not there ends the program.
template <class Value, class Error>
class Result;

template <class Error>
class [[nodiscard]] Result<void, Error> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    bool has_value() const { return !error_; }
    explicit operator bool() const { return has_value(); }

    void value() const {
        if constexpr (requires { error_->message; }) {
            detail::require(has_value(), error_ ? error_->message.c_str() : "");
        } else {
            detail::require(has_value(), "asked a failed result for its value");
        }
    }

    Error error() const {
        detail::require(!has_value(), "asked a successful result for its error");
        return *error_;
    }

private:
    std::optional<Error> error_;
};

template <class Value, class Error>
class [[nodiscard]] Result<Value&, Error> : public Result<void, Error> {
public:
    Result(Value& value) : value_(std::addressof(value)) {}
    Result(Error error) : Result<void, Error>(std::move(error)) {}

    Value& value() const {
        Result<void, Error>::value();
        return *value_;
    }
    Value& operator*() const { return value(); }
    Value* operator->() const { return std::addressof(value()); }

private:
    Value* value_ = nullptr;
};

template <class Value, class Error>
class [[nodiscard]] Result : public Result<void, Error> {
public:
    Result(Value value) : value_(std::move(value)) {}
    Result(Error error) : Result<void, Error>(std::move(error)) {}

    const Value& value() const {
        Result<void, Error>::value();
        return value_;
    }
    const Value& operator*() const { return value(); }
    const Value* operator->() const { return std::addressof(value()); }

    Value& value() {
        Result<void, Error>::value();
        return value_;
    }
    Value& operator*() { return value(); }
    Value* operator->() { return std::addressof(value()); }

private:
    Value value_{};
};

} // namespace assetninja
