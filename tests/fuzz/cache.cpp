// What a cache sends, and its settings. The first line says which: "entry", "action", "error", "address" or "size".
#include "cache/action_result.hpp"
#include "cache/entry.hpp"
#include "cache/network/error_reply.hpp"
#include "cache/remote_address.hpp"
#include "cache/settings.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <algorithm>

namespace assetninja {
namespace {

bool is_printable(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// The first line is the status.
void read_error(std::string_view bytes) {
    const long status = std::strtol(fuzz::take_line(bytes).c_str(), nullptr, 10);
    if (const auto failure = read_error_reply("GET", status, bytes)) {
        const std::string_view reason = failure->what();
        fuzz::require(reason.size() < 400 && is_printable(reason),
                      "a server cannot write what it likes on the console");
        throw Error(std::string(reason));
    }
}

void read_address(std::string_view text) {
    const RemoteAddress address = read_remote_address(text);
    if (address.folder.empty()) {
        const std::string& url = address.url;
        const std::string path = url.substr(std::min(url.find('/', url.find("://") + 3), url.size()));
        fuzz::require(is_printable(path) && path.find_first_of(" ?#") == std::string::npos, "a prefix is encoded");
        fuzz::require(address.name.find('@') == std::string::npos, "a name has no credentials");
    }
}

} // namespace

void fuzz::run(std::string_view bytes) {
    const std::string kind = take_line(bytes);
    if (kind == "entry") { // past the checksum, which no fuzzer would guess
        Entry entry;
        Decoder(bytes).read(entry);
        const std::string encoded = encode_entry({}, entry);
        require(encode_entry({}, decode_entry({}, encoded).value()) == encoded, "an entry survives the round trip");
        require(!decode_entry({1, 0}, encoded), "an entry is only good for its own key");
    } else if (kind == "error") {
        read_error(bytes);
    } else if (kind == "address") {
        read_address(bytes);
    } else if (kind == "size") {
        format_size(parse_size(std::string(bytes), "the size"));
    } else if (const auto result = decode_action_result(std::string(bytes))) {
        const std::string encoded = encode_action_result(*result);
        require(encode_action_result(decode_action_result(encoded).value()) == encoded,
                "a result survives the round trip");
        decode_entry({}, result->stdout_raw);
    } else {
        throw Error("not an action result");
    }
}

} // namespace assetninja
