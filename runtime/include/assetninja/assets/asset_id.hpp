#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace assetninja {

/// Names a slot of one store, without keeping its asset alive. Once the slot is freed the id never finds anything
/// again.
template <class T>
struct AssetId {
    static constexpr std::uint32_t no_index = UINT32_MAX;

    std::uint32_t index = no_index;
    std::uint32_t generation = 0;

    constexpr AssetId() = default;
    constexpr AssetId(std::uint32_t slot_index, std::uint32_t slot_generation)
        : index(slot_index), generation(slot_generation) {}

    /// Forgetting the type is implicit, and claiming one is explicit.
    template <class Other>
        requires(std::is_void_v<T> != std::is_void_v<Other>)
    constexpr explicit(std::is_void_v<Other>) AssetId(AssetId<Other> id) : AssetId(id.index, id.generation) {}

    /// Returns whether the id is not null. Only its store knows whether it is stale.
    constexpr explicit operator bool() const { return index != no_index; }

    friend constexpr auto operator<=>(const AssetId&, const AssetId&) = default;
};

using AnyId = AssetId<void>;

/// A name that you choose, such as a UUID or a hash, and that means the same in every run.
struct StableId {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend constexpr auto operator<=>(const StableId&, const StableId&) = default;
};

} // namespace assetninja

template <class T>
struct std::hash<assetninja::AssetId<T>> {
    std::size_t operator()(assetninja::AssetId<T> id) const noexcept {
        return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32 | id.index);
    }
};

template <>
struct std::hash<assetninja::StableId> {
    std::size_t operator()(assetninja::StableId id) const noexcept {
        // The odd factor keeps ids whose halves are small counters from colliding.
        return std::hash<std::uint64_t>{}(id.high * 0x9e3779b97f4a7c15 + id.low);
    }
};
