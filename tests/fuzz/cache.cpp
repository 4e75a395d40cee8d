// What a cache sends, and its size limit. The first line says which: "entry", "action" or "size".
#include "cache/action_result.hpp"
#include "cache/entry.hpp"
#include "cache/settings.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace assetninja {

void fuzz::run(std::string_view bytes) {
    const std::string kind = take_line(bytes);
    if (kind == "entry") { // past the checksum, which no fuzzer would guess
        Entry entry;
        Decoder(bytes).read(entry);
        const std::string encoded = encode_entry({}, entry);
        require(encode_entry({}, decode_entry({}, encoded).value()) == encoded, "an entry survives the round trip");
        require(!decode_entry({1, 0}, encoded), "an entry is only good for its own key");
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
