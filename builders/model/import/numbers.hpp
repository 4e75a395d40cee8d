#pragma once

#include <charconv>
#include <string_view>

namespace assetninja::model {

/// Reads a number from the front of `text` and removes it. If there is none, it returns false and leaves `text` alone.
template <typename Number>
bool take_number(std::string_view& text, Number& number) {
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, number);
    if (error != std::errc()) {
        return false;
    }
    text = {end, last};
    return true;
}

} // namespace assetninja::model
