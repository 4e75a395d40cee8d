// Choices per asset type. Specialise them beside the type, so that every use of its store sees the same ones.
#pragma once

#include <type_traits>

namespace assetninja {

/// Whether assets are locked when they are stored, and stay so. Locking then neither moves nor allocates, and an
/// asset is edited in place whenever the store is its only holder.
template <class T>
inline constexpr bool locked_by_default = false;

/// Whether get_mut_or_clone may copy. Turn it off for a type that must not be copied, or whose copy constructor is
/// declared but does not compile, as with a member of type std::vector<std::unique_ptr<U>>.
template <class T>
inline constexpr bool clonable = std::is_copy_constructible_v<T>;

} // namespace assetninja
