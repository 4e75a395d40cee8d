// GET, HEAD and PUT through libcurl, for Bazel's protocol and for S3. Redirects are not followed, so credentials reach
// one host only. An error has libcurl's fixed text and never its details, which can quote the URL.

#include "cache/network/error_reply.hpp"
#include "cache/network/module.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <mutex>
#include <utility>
#include <vector>

namespace assetninja {
namespace {

using Kind = RequestFailure::Kind;

/// A request reports its progress at least this often. `curl_easy_perform` would do so only once a second.
constexpr int poll_milliseconds = 25;

Kind kind_of(CURLcode code) {
    switch (code) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
        return Kind::unreachable;
    case CURLE_GOT_NOTHING:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        return Kind::busy;
    default:
        return Kind::refused;
    }
}

void check(CURLcode code) {
    if (code != CURLE_OK) {
        throw RequestFailure(kind_of(code), curl_easy_strerror(code));
    }
}

void check(CURLMcode code) {
    if (code != CURLM_OK) {
        throw RequestFailure(Kind::refused, curl_multi_strerror(code));
    }
}

bool is_success(long status) {
    return status >= 200 && status < 300;
}

/// It keeps a connection open from one request to the next.
using Connection = std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)>;

/// One request. Each of `get`, `head` and `put` sends it, and throws if it fails.
class Request {
public:
    Request(CURLM* connection, const RemoteAddress& address, const std::string& name,
            const Transport::Progress& progress)
        : connection_(connection), address_(address), name_(name), progress_(progress) {}

    Request(const Request&) = delete;

    ~Request() { curl_multi_remove_handle(connection_, handle_.get()); }

    bool get(const Transport::Receive& receive) {
        receive_ = &receive;
        return perform("GET", sha256_of_nothing());
    }

    std::optional<uint64_t> head() {
        set(CURLOPT_NOBODY, 1L);
        curl_off_t size = -1;
        if (perform("HEAD", sha256_of_nothing())) {
            curl_easy_getinfo(handle_.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &size);
        }
        return size >= 0 ? std::optional<uint64_t>(size) : std::nullopt;
    }

    bool put(const Transport::Body& body) {
        set(CURLOPT_UPLOAD, 1L);
        set(CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(body.size));
        set(CURLOPT_READFUNCTION, on_read);
        set(CURLOPT_READDATA, &body.bytes);
        set(CURLOPT_SEEKFUNCTION, on_seek); // for starting over when the server has closed a kept connection
        set(CURLOPT_SEEKDATA, &body.bytes);
        add_header("Expect:"); // asking first costs a round trip, or a second if the server ignores the question
        return perform("PUT", body.sha256);
    }

private:
    static const std::string& sha256_of_nothing() {
        static const std::string digest = start_sha256()->finish();
        return digest;
    }

    void set(CURLoption option, auto value) { check(curl_easy_setopt(handle_.get(), option, value)); }

    void add_header(const std::string& header) {
        headers_.reset(curl_slist_append(headers_.release(), header.c_str()));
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

    void set_common_options() {
        set(CURLOPT_URL, fmt::format("{}/{}", address_.url, name_).c_str());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_USERAGENT, "assetninja");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_QUICK_EXIT, 1L); // or giving up would wait for a name server that does not answer
        set(CURLOPT_WRITEFUNCTION, on_received);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HTTPHEADER, headers_.get());
        if (!address_.ca_file.empty()) {
            set(CURLOPT_CAINFO, address_.ca_file.c_str());
        }
    }

    /// Returns false if the server has no such file.
    bool perform(std::string_view method, const std::string& body_sha256) {
        if (address_.s3_region.empty()) {
            log_in();
        } else if (!address_.s3_key_id.empty()) {
            set(CURLOPT_PATH_AS_IS, 1L);
            for (const std::string& header : sign_for_s3(address_, method, name_, body_sha256)) {
                add_header(header);
            }
        }
        set_common_options();
        const CURLcode code = transfer();
        // A server that refuses an upload may hang up on the rest of it, and its status says more than that error does.
        if (explanation_.size() < max_explanation_size && status() < 400) {
            check(code);
        }
        if (is_success(status())) {
            return true;
        }
        if (const auto failure = read_error_reply(method, status(), explanation_)) {
            throw RequestFailure(*failure);
        }
        return false;
    }

    CURLcode transfer() {
        check(curl_multi_add_handle(connection_, handle_.get()));
        while (true) {
            int running = 0;
            check(curl_multi_perform(connection_, &running));
            if (thrown_) {
                std::rethrow_exception(thrown_);
            }
            report_bytes();
            if (const CURLMsg* message = curl_multi_info_read(connection_, &running)) {
                return message->data.result;
            }
            progress_(0);
            check(curl_multi_poll(connection_, nullptr, 0, poll_milliseconds, nullptr));
        }
    }

    /// Only the bytes of a file count, so endless headers or explanations earn no time.
    void report_bytes() {
        curl_off_t sent = 0;
        curl_easy_getinfo(handle_.get(), CURLINFO_SIZE_UPLOAD_T, &sent);
        if (const uint64_t total = received_ + static_cast<uint64_t>(sent); total > reported_) {
            progress_(total - std::exchange(reported_, total));
        }
    }

    long status() const {
        long status = 0;
        curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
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
        if (self->receive_ != nullptr && is_success(self->status())) {
            self->received_ += size;
            return self->guard([&] { (*self->receive_)({bytes, size}); }) ? size : CURL_WRITEFUNC_ERROR;
        }
        const bool wants_more = self->guard([&] { self->explanation_.append(bytes, size); }) &&
                                self->explanation_.size() < max_explanation_size;
        return wants_more ? size : CURL_WRITEFUNC_ERROR;
    }

    static size_t on_read(char* buffer, size_t /*one*/, size_t size, std::istream* body) {
        body->read(buffer, static_cast<std::streamsize>(size));
        return body->bad() ? CURL_READFUNC_ABORT : static_cast<size_t>(body->gcount());
    }

    static int on_seek(std::istream* body, curl_off_t offset, int /*from_the_start*/) {
        body->clear();
        return body->seekg(offset) ? CURL_SEEKFUNC_OK : CURL_SEEKFUNC_FAIL;
    }

    CURLM* connection_;
    const RemoteAddress& address_;
    const std::string& name_;
    const Transport::Progress& progress_;
    const Transport::Receive* receive_ = nullptr;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_slist_free_all};
    std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl_easy_init(), curl_easy_cleanup};
    std::string explanation_; ///< The body of any reply but a file's.
    uint64_t received_ = 0;
    uint64_t reported_ = 0;
    std::exception_ptr thrown_;
};

class HttpTransport : public Transport {
public:
    explicit HttpTransport(RemoteAddress address) : address_(std::move(address)) {
        check(curl_global_init(CURL_GLOBAL_DEFAULT));
    }

    bool get(const std::string& name, const Receive& receive, const Progress& progress) override {
        return send(name, progress, [&](Request& request) { return request.get(receive); });
    }

    std::optional<uint64_t> size_of(const std::string& name, const Progress& progress) override {
        return send(name, progress, [&](Request& request) { return request.head(); });
    }

    void put(const std::string& name, const Body& body, const Progress& progress) override {
        send(name, progress, [&](Request& request) { return request.put(body); });
    }

private:
    /// A request that throws closes its connection, so the next attempt may reach another node of the server.
    template <class Perform>
    std::invoke_result_t<Perform, Request&> send(const std::string& name, const Progress& progress,
                                                 const Perform& perform) {
        Connection connection = take_connection();
        const auto result = [&] {
            Request request(connection.get(), address_, name, progress);
            return perform(request);
        }();
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(connection));
        return result;
    }

    Connection take_connection() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) {
            return {curl_multi_init(), curl_multi_cleanup};
        }
        Connection connection = std::move(idle_.back());
        idle_.pop_back();
        return connection;
    }

    const RemoteAddress address_;
    std::mutex mutex_;
    std::vector<Connection> idle_;
};

} // namespace

std::unique_ptr<Transport> open_http(const RemoteAddress& address) {
    return std::make_unique<HttpTransport>(address);
}

} // namespace assetninja
