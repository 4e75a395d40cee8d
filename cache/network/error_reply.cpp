#include "cache/network/error_reply.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assetninja {
namespace {

using Kind = RequestFailure::Kind;

struct S3Error {
    std::string_view code;
    Kind kind;
    std::string_view advice;
};

constexpr std::array<S3Error, 11> s3_errors{{
    {"NoSuchBucket", Kind::refused, "there is no such bucket"},
    {"PermanentRedirect", Kind::refused, "the bucket is in another region than AWS_REGION says"},
    {"AuthorizationHeaderMalformed", Kind::refused, "the bucket is in another region than AWS_REGION says"},
    {"IllegalLocationConstraintException", Kind::refused, "the bucket is in another region than AWS_REGION says"},
    {"SignatureDoesNotMatch", Kind::no_login, "AWS_SECRET_ACCESS_KEY is not the secret of AWS_ACCESS_KEY_ID"},
    {"InvalidAccessKeyId", Kind::no_login, "it does not know AWS_ACCESS_KEY_ID"},
    {"ExpiredToken", Kind::no_login, "AWS_SESSION_TOKEN has expired"},
    {"RequestTimeTooSkewed", Kind::refused, "this machine's clock is wrong"},
    {"AccessDenied", Kind::refused, "readers need s3:GetObject and s3:ListBucket, and writers s3:PutObject too"},
    {"EntityTooLarge", Kind::too_large, "it takes no file of this size"},
    {"RequestTimeout", Kind::busy, "the upload was too slow"},
}};

/// Returns an element's text if that is one short word. S3's longer texts can quote the request's credentials.
std::string_view word_in(std::string_view xml, std::string_view element) {
    const std::string tag = fmt::format("<{}>", element);
    const size_t start = xml.find(tag);
    if (start == std::string_view::npos) {
        return {};
    }
    const std::string_view rest = xml.substr(start + tag.size());
    const size_t size = rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-");
    return size <= 64 && rest[size] == '<' ? rest.substr(0, size) : std::string_view();
}

Kind kind_of(long status) {
    if (status == 408 || status == 429 || (status >= 500 && status != 501)) {
        return Kind::busy;
    }
    if (status == 413) {
        return Kind::too_large;
    }
    return status == 401 ? Kind::no_login : Kind::refused;
}

} // namespace

std::optional<RequestFailure> read_error_reply(std::string_view method, long status, std::string_view body) {
    const std::string_view code = word_in(body, "Code");
    const auto* const known = std::ranges::find(s3_errors, code, &S3Error::code);
    const bool is_absent = status == 404 && method != "PUT" && known == s3_errors.end();
    if (is_absent || (method == "HEAD" && kind_of(status) == Kind::refused)) {
        return std::nullopt;
    }
    std::string reason = fmt::format("it answers {} with status {}", method, status);
    if (!code.empty()) {
        reason += fmt::format(" ({})", code);
    }
    if (known != s3_errors.end()) {
        reason += fmt::format(": {}", known->advice);
    } else if (status == 413) {
        reason += ": it takes no file of this size, which nginx's client_max_body_size sets";
    }
    if (const std::string_view region = word_in(body, "Region"); !region.empty()) {
        reason += fmt::format("; its region is '{}'", region);
    }
    return RequestFailure(known != s3_errors.end() ? known->kind : kind_of(status), reason);
}

} // namespace assetninja
