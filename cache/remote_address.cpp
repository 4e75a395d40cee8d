#include "cache/remote_address.hpp"

#include "core/path.hpp"
#include "core/process.hpp"
#include "core/system.hpp"

#include <assetninja/diagnostic.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace assetninja {
namespace {

constexpr std::string_view unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";

/// A value that was pasted, or read from a file, often ends with a line break. One in its middle would start a header.
std::string one_line(std::string_view text, std::string_view variable) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; })) {
        throw Error(fmt::format("{} has a line break or another control character in it", variable));
    }
    return std::string(text);
}

/// Returns the value of the first of these variables that is set, or else "".
std::string first_of(std::initializer_list<const char*> variables) {
    for (const char* variable : variables) {
        if (const auto value = environment_variable(variable)) {
            return one_line(*value, variable);
        }
    }
    return "";
}

/// Percent-encodes all but the unreserved characters and those in `kept`. An escape that is there already stands for
/// its byte. S3 signs a path in this very form.
std::string encode_path(std::string_view path, std::string_view kept) {
    std::string encoded;
    for (size_t i = 0; i < path.size(); ++i) {
        auto byte = static_cast<unsigned char>(path[i]);
        unsigned char escaped = 0;
        const bool is_escape = byte == '%' && path.size() - i > 2 &&
                               std::from_chars(&path[i + 1], &path[i + 2] + 1, escaped, 16).ptr == &path[i + 2] + 1;
        if (is_escape) {
            byte = escaped;
            i += 2;
        }
        const auto character = static_cast<char>(byte);
        const bool is_plain = unreserved.find(character) != std::string_view::npos ||
                              (!is_escape && kept.find(character) != std::string_view::npos);
        encoded += is_plain ? std::string(1, character) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

std::string without_final_slashes(const std::string& url) {
    return url.substr(0, url.find_last_not_of('/') + 1);
}

std::string without_credentials(const std::string& url) {
    const size_t at = url.rfind('@');
    return at == std::string::npos ? url : url.substr(0, url.find("://") + 3) + url.substr(at + 1);
}

bool is_http(std::string_view url) {
    return url.starts_with("http://") || url.starts_with("https://");
}

/// A bucket and a region become part of a host's name.
void check_name(std::string_view name, std::string_view what) {
    if (name.empty() || name.find_first_not_of(unreserved) != std::string_view::npos) {
        throw Error(fmt::format("{} may have only letters, digits, '-', '_' and '.', but it is '{}'", what, name));
    }
}

/// Only variables are read. No profile or instance metadata service is asked.
void fill_in_s3(RemoteAddress& address, const std::string& place) {
    const std::string bucket = place.substr(0, place.find('/'));
    const std::string prefix = encode_path(place.substr(bucket.size()), "/");
    const std::string region = first_of({"AWS_REGION", "AWS_DEFAULT_REGION"});
    address.s3_region = region.empty() ? "us-east-1" : region;
    address.s3_key_id = first_of({"AWS_ACCESS_KEY_ID"});
    address.s3_secret = first_of({"AWS_SECRET_ACCESS_KEY"});
    address.token = first_of({"AWS_SESSION_TOKEN"});
    check_name(bucket, "the bucket in ASSETNINJA_REMOTE_CACHE");
    check_name(address.s3_region, "AWS_REGION");
    if (const std::string endpoint = without_final_slashes(first_of({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}));
        !endpoint.empty()) {
        const bool has_scheme = endpoint.find("://") != std::string::npos;
        address.url = without_credentials(has_scheme ? endpoint : "http://" + endpoint) + "/" + bucket + prefix;
    } else if (bucket.find('.') != std::string::npos) { // Amazon's certificates do not cover such a host name
        address.url = fmt::format("https://s3.{}.amazonaws.com/{}{}", address.s3_region, bucket, prefix);
    } else {
        address.url = fmt::format("https://{}.s3.{}.amazonaws.com{}", bucket, address.s3_region, prefix);
    }
}

void fill_in_http(RemoteAddress& address, const std::string& url) {
    const size_t path_start = std::min(url.find('/', url.find("://") + 3), url.size());
    address.url = url.substr(0, path_start) + encode_path(url.substr(path_start), "/!$&'()*+,;=:@");
    address.token = first_of({"ASSETNINJA_REMOTE_TOKEN"});
    address.netrc_file = first_of({"NETRC"});
}

} // namespace

std::string absolute_path_in(const char* variable) {
    std::string path = environment_variable(variable).value_or("");
    if (!path.empty() && !is_absolute(path)) {
        throw Error(fmt::format("{} must be an absolute path, not '{}'", variable, path));
    }
    return path;
}

RemoteAddress read_remote_address(std::string_view text) {
    const std::string line = one_line(text, "ASSETNINJA_REMOTE_CACHE");
    if (const std::string folder = line.starts_with("file://") ? line.substr(7) : line; is_absolute(folder)) {
        return {.name = folder, .folder = folder};
    }
    const std::string url = without_final_slashes(line);
    const bool is_s3 = url.starts_with("s3://") && url.find('@') == std::string::npos;
    if ((!is_s3 && !is_http(url)) || url.find_first_of("?#") != std::string::npos) {
        throw Error(
            "ASSETNINJA_REMOTE_CACHE is not the address of a cache" +
            note("give http[s]://<host>[/<prefix>], s3://<bucket>[/<prefix>] or a folder's absolute path") +
            note("in a password or a prefix, write '#' as %23, '?' as %3F and '@' as %40; in a password, '/' is %2F"));
    }
    RemoteAddress address{.name = without_credentials(url), .ca_file = absolute_path_in("ASSETNINJA_REMOTE_CA_FILE")};
    is_s3 ? fill_in_s3(address, url.substr(5)) : fill_in_http(address, url);
    return address;
}

} // namespace assetninja
