// What the writer and the readers of a catalog must agree on, beyond catalog.fbs.
//
// An index is a hash table. A slot holds 0, or 1 more than a product's place in `products`. A search starts at
// `first_slot`, goes up, wraps around, and ends at a 0.
#pragma once

#include <cstdint>
#include <string_view>

namespace assetninja::formats {

inline constexpr std::string_view catalog_file_name = "assets.catalog";
inline constexpr uint32_t catalog_version = 1;

/// FNV-1a.
constexpr uint64_t path_index_hash(std::string_view path) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : path) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    }
    return hash;
}

constexpr uint64_t id_index_hash(uint64_t asset_id_high, uint64_t asset_id_low, uint32_t sub_id) {
    return (asset_id_high ^ asset_id_low) + sub_id * uint64_t{0x100000001b3};
}

constexpr uint32_t first_slot(uint64_t hash, uint32_t slot_count) {
    const uint64_t mixed = (hash ^ hash >> 32U) * 0x9e3779b97f4a7c15;
    return static_cast<uint32_t>((mixed >> 32U) * slot_count >> 32U);
}

} // namespace assetninja::formats
