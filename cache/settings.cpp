#include "cache/settings.hpp"

#include "cache/remote_address.hpp"
#include "core/path.hpp"
#include "core/process.hpp"
#include "core/system.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>

#include <cmath>

namespace assetninja {
namespace {

constexpr std::string_view unit_letters = "KMGT";

bool is_set_to(const char* name, std::string_view unusual, std::string_view usual) {
    const auto value = environment_variable(name);
    if (value && value != usual && value != unusual) {
        throw Error(fmt::format("{} must be '{}' or '{}', not '{}'", name, usual, unusual, *value));
    }
    return value == unusual;
}

} // namespace

CacheSettings read_cache_settings() {
    CacheSettings settings{.is_on = !is_set_to("ASSETNINJA_CACHE", "off", "on"),
                           .folder = absolute_path_in("ASSETNINJA_CACHE_DIR")};
    if (const auto caches = settings.folder.empty() ? user_cache_folder() : std::nullopt) {
        settings.folder = join(*caches, "assetninja");
    }
    if (const auto size = environment_variable("ASSETNINJA_CACHE_SIZE")) {
        settings.max_bytes = parse_size(*size, "ASSETNINJA_CACHE_SIZE");
    }
    if (const auto remote = environment_variable("ASSETNINJA_REMOTE_CACHE"); remote && settings.is_on) {
        settings.remote = read_remote_address(*remote);
        settings.writes_to_remote = is_set_to("ASSETNINJA_REMOTE_MODE", "read-write", "read");
    }
    return settings;
}

uint64_t parse_size(const std::string& text, std::string_view what) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    const std::string_view unit = end;
    const size_t power = unit.empty() ? 0 : unit_letters.find(unit.front()) + 1;
    const std::string_view rest = unit.substr(unit.empty() ? 0 : 1);
    const double bytes = number * std::pow(1024.0, power);
    const bool has_unit = power > 0 && (rest.empty() || rest == "B" || rest == "iB");
    if (!has_unit || end == text.c_str() || std::isnan(bytes) || bytes < 0 || bytes > 0x1p62) {
        throw Error(fmt::format("{} must be a size such as 500M or 10G, not '{}'", what, text));
    }
    return static_cast<uint64_t>(bytes);
}

std::string format_size(uint64_t bytes) {
    double amount = static_cast<double>(bytes) / 1024;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < unit_letters.size(); ++unit) {
        amount /= 1024;
    }
    return fmt::format("{:.1f} {}iB", amount, unit_letters[unit]);
}

} // namespace assetninja
