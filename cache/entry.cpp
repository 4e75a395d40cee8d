#include "cache/entry.hpp"

namespace assetninja {
namespace {

constexpr std::string_view header = "AssetNinja cache entry 1\n";

std::string checksum(const Hash& key, std::string_view body) {
    return Encoder().add(hash_values(key, hash_bytes(body))).bytes();
}

} // namespace

std::string encode_entry(const Hash& key, const Entry& entry) {
    const std::string body = Encoder().add(entry).bytes();
    return std::string(header) + checksum(key, body) + body;
}

std::optional<Entry> decode_entry(const Hash& key, std::string_view bytes) {
    if (!bytes.starts_with(header) || bytes.size() < header.size() + sizeof(Hash)) {
        return std::nullopt;
    }
    const std::string_view body = bytes.substr(header.size() + sizeof(Hash));
    if (bytes.substr(header.size(), sizeof(Hash)) != checksum(key, body)) {
        return std::nullopt;
    }
    try {
        Entry entry;
        Decoder(body).read(entry);
        return entry;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace assetninja
