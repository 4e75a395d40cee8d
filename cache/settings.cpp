#include "cache/settings.hpp"

#include "core/path.hpp"
#include "core/process.hpp"
#include "core/system.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>

#include <cmath>

namespace assetninja {
namespace {

constexpr std::string_view unit_letters = "KMGT";

/// Returns the value of the first of these environment variables that is set, or else "".
std::string first_of(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const auto value = environment_variable(name)) {
            return *value;
        }
    }
    return "";
}

bool is_set_to(const char* name, std::string_view unusual, std::string_view usual) {
    const auto value = environment_variable(name);
    if (value && value != usual && value != unusual) {
        throw Error(fmt::format("{} must be '{}' or '{}', not '{}'", name, usual, unusual, *value));
    }
    return value == unusual;
}

/// A build starts in a folder of CMake's choosing, so a relative path would not mean what its author had in mind.
std::string absolute_path(const char* name) {
    std::string path = first_of({name});
    if (!path.empty() && !is_absolute(path)) {
        throw Error(fmt::format("{} must be an absolute path, not '{}'", name, path));
    }
    return path;
}

std::string without_final_slashes(const std::string& url) {
    return url.substr(0, url.find_last_not_of('/') + 1);
}

std::string without_credentials(const std::string& url) {
    const size_t at = url.rfind('@');
    return at == std::string::npos ? url : url.substr(0, url.find("://") + 3) + url.substr(at + 1);
}

/// Only variables are read. No profile or instance metadata service is asked.
void fill_in_s3(RemoteAddress& address, const std::string& place) {
    const std::string bucket = place.substr(0, place.find('/'));
    const std::string region = first_of({"AWS_REGION", "AWS_DEFAULT_REGION"});
    address.s3_region = region.empty() ? "us-east-1" : region;
    address.s3_key_id = first_of({"AWS_ACCESS_KEY_ID"});
    address.s3_secret = first_of({"AWS_SECRET_ACCESS_KEY"});
    address.token = first_of({"AWS_SESSION_TOKEN"});
    if (const std::string endpoint = first_of({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}); !endpoint.empty()) {
        address.url = fmt::format("{}/{}", without_final_slashes(endpoint), place);
    } else if (bucket.find('.') != std::string::npos) { // Amazon's certificates do not cover such a host name
        address.url = fmt::format("https://s3.{}.amazonaws.com/{}", address.s3_region, place);
    } else {
        address.url =
            fmt::format("https://{}.s3.{}.amazonaws.com{}", bucket, address.s3_region, place.substr(bucket.size()));
    }
}

RemoteAddress read_remote_address(const std::string& text) {
    if (const std::string folder = text.starts_with("file://") ? text.substr(7) : text; is_absolute(folder)) {
        return {.name = folder, .folder = folder};
    }
    const std::string url = without_final_slashes(text);
    const bool is_s3 = url.starts_with("s3://") && url.find('@') == std::string::npos;
    if ((!is_s3 && !url.starts_with("http://") && !url.starts_with("https://")) ||
        url.find_first_of("?#") != std::string::npos) {
        throw Error("ASSETNINJA_REMOTE_CACHE is not the address of a cache" +
                    note("give http[s]://<host>[/<prefix>], s3://<bucket>[/<prefix>] or a folder's absolute path") +
                    note("in a password, write '#' as %23, '?' as %3F, '/' as %2F and '@' as %40"));
    }
    RemoteAddress address{.name = without_credentials(url), .ca_file = absolute_path("ASSETNINJA_REMOTE_CA_FILE")};
    if (is_s3) {
        fill_in_s3(address, url.substr(5));
    } else {
        address.url = url;
        address.token = first_of({"ASSETNINJA_REMOTE_TOKEN"});
        address.netrc_file = first_of({"NETRC"});
    }
    return address;
}

} // namespace

CacheSettings read_cache_settings() {
    CacheSettings settings{.is_on = !is_set_to("ASSETNINJA_CACHE", "off", "on"),
                           .folder = absolute_path("ASSETNINJA_CACHE_DIR")};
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
