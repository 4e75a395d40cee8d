// GET, HEAD and PUT through libcurl, for Bazel's protocol and for S3. Redirects are not followed, so credentials reach
// one host only. An error has libcurl's fixed text and never its details, which can quote the URL.

#include "cache/network/module.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace assetninja {
namespace {

using Handle = std::unique_ptr<CURL, void (*)(CURL*)>;

void check(CURLcode code) {
    if (code != CURLE_OK) {
        throw std::runtime_error(curl_easy_strerror(code));
    }
}

bool is_success(long status) {
    return status >= 200 && status < 300;
}

/// One request on a handle that may have a connection already.
class Request {
public:
    Request(CURL* handle, const RemoteAddress& address, const std::string& name, const Transport::Progress& progress)
        : handle_(handle), address_(address), progress_(progress) {
        curl_easy_reset(handle_);
        set(CURLOPT_URL, fmt::format("{}/{}", address.url, name).c_str());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_USERAGENT, "assetninja");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_QUICK_EXIT, 1L); // or giving up would wait for a name server that does not answer
        set(CURLOPT_NOPROGRESS, 0L);
        set(CURLOPT_XFERINFOFUNCTION, on_progress);
        set(CURLOPT_XFERINFODATA, this);
        set(CURLOPT_WRITEFUNCTION, on_received);
        set(CURLOPT_WRITEDATA, this);
        if (!address.ca_file.empty()) {
            set(CURLOPT_CAINFO, address.ca_file.c_str());
        }
    }

    long get(const Transport::Receive& receive) {
        static const std::string sha256_of_nothing = start_sha256()->finish();
        receive_ = &receive;
        return perform(sha256_of_nothing);
    }

    long head(curl_off_t& size) {
        set(CURLOPT_NOBODY, 1L);
        const long status = get([](std::string_view) {});
        curl_easy_getinfo(handle_, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &size);
        return status;
    }

    long put(const Transport::Body& body) {
        set(CURLOPT_UPLOAD, 1L);
        set(CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(body.size));
        set(CURLOPT_READFUNCTION, on_read);
        set(CURLOPT_READDATA, &body.bytes);
        set(CURLOPT_SEEKFUNCTION, on_seek); // for starting over when the server has closed a kept connection
        set(CURLOPT_SEEKDATA, &body.bytes);
        return perform(body.sha256);
    }

private:
    void set(CURLoption option, auto value) { check(curl_easy_setopt(handle_, option, value)); }

    void add_header(const std::string& header) {
        headers_.reset(curl_slist_append(headers_.release(), header.c_str()));
    }

    void sign_for_s3(const std::string& body_sha256) {
        set(CURLOPT_AWS_SIGV4, fmt::format("aws:amz:{}:s3", address_.s3_region).c_str());
        set(CURLOPT_USERNAME, address_.s3_key_id.c_str());
        set(CURLOPT_PASSWORD, address_.s3_secret.c_str());
        add_header("x-amz-content-sha256: " + body_sha256);
        if (!address_.token.empty()) {
            add_header("x-amz-security-token: " + address_.token);
        }
    }

    void log_in() {
        if (!address_.token.empty()) {
            add_header("Authorization: Bearer " + address_.token);
            return;
        }
        set(CURLOPT_NETRC, static_cast<long>(CURL_NETRC_OPTIONAL));
        if (!address_.netrc_file.empty()) {
            set(CURLOPT_NETRC_FILE, address_.netrc_file.c_str());
        }
    }

    long perform(const std::string& body_sha256) {
        if (address_.s3_region.empty()) {
            log_in();
        } else if (!address_.s3_key_id.empty()) {
            sign_for_s3(body_sha256);
        }
        set(CURLOPT_HTTPHEADER, headers_.get());
        const CURLcode code = curl_easy_perform(handle_);
        if (thrown_) {
            std::rethrow_exception(thrown_);
        }
        check(code);
        return status();
    }

    long status() const {
        long status = 0;
        curl_easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &status);
        return status;
    }

    /// An exception must not pass through libcurl. Returns whether there was none.
    bool guard(const auto& callback) noexcept {
        try {
            callback();
        } catch (...) {
            thrown_ = std::current_exception();
        }
        return !thrown_;
    }

    static size_t on_received(char* bytes, size_t /*one*/, size_t size, Request* self) {
        const bool is_wanted = self->receive_ != nullptr && is_success(self->status());
        return !is_wanted || self->guard([&] { (*self->receive_)({bytes, size}); }) ? size : CURL_WRITEFUNC_ERROR;
    }

    static int on_progress(Request* self, curl_off_t /*to_receive*/, curl_off_t received, curl_off_t /*to_send*/,
                           curl_off_t sent) {
        const curl_off_t total = std::max(self->moved_, sent + (is_success(self->status()) ? received : 0));
        return self->guard([&] { self->progress_(total - std::exchange(self->moved_, total)); }) ? 0 : 1;
    }

    static size_t on_read(char* buffer, size_t /*one*/, size_t size, std::istream* body) {
        body->read(buffer, static_cast<std::streamsize>(size));
        return body->bad() ? CURL_READFUNC_ABORT : static_cast<size_t>(body->gcount());
    }

    static int on_seek(std::istream* body, curl_off_t offset, int /*from_the_start*/) {
        body->clear();
        return body->seekg(offset) ? CURL_SEEKFUNC_OK : CURL_SEEKFUNC_FAIL;
    }

    CURL* handle_;
    const RemoteAddress& address_;
    const Transport::Progress& progress_;
    const Transport::Receive* receive_ = nullptr;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_slist_free_all};
    curl_off_t moved_ = 0;
    std::exception_ptr thrown_;
};

class HttpTransport : public Transport {
public:
    explicit HttpTransport(RemoteAddress address) : address_(std::move(address)) {
        check(curl_global_init(CURL_GLOBAL_DEFAULT));
    }

    bool get(const std::string& name, const Receive& receive, const Progress& progress) override {
        const long status = send(name, progress, [&](Request& request) { return request.get(receive); });
        if (status != 404) {
            expect_success("GET", status);
        }
        return status != 404;
    }

    std::optional<uint64_t> size_of(const std::string& name, const Progress& progress) override {
        curl_off_t size = -1;
        const long status = send(name, progress, [&](Request& request) { return request.head(size); });
        return is_success(status) && size >= 0 ? std::optional<uint64_t>(size) : std::nullopt;
    }

    void put(const std::string& name, const Body& body, const Progress& progress) override {
        expect_success("PUT", send(name, progress, [&](Request& request) { return request.put(body); }));
    }

private:
    static void expect_success(std::string_view method, long status) {
        if (!is_success(status)) {
            throw std::runtime_error(fmt::format("it answers {} with status {}", method, status));
        }
    }

    long send(const std::string& name, const Progress& progress, const std::function<long(Request&)>& perform) {
        Handle handle = take_handle();
        Request request(handle.get(), address_, name, progress);
        const long status = perform(request);
        curl_easy_reset(handle.get()); // it keeps the connection, and forgets the pointers to `request`
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(handle));
        return status;
    }

    Handle take_handle() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) {
            return {curl_easy_init(), curl_easy_cleanup};
        }
        Handle handle = std::move(idle_.back());
        idle_.pop_back();
        return handle;
    }

    const RemoteAddress address_;
    std::mutex mutex_;
    std::vector<Handle> idle_;
};

} // namespace

std::unique_ptr<Transport> open_http(const RemoteAddress& address) {
    return std::make_unique<HttpTransport>(address);
}

} // namespace assetninja
