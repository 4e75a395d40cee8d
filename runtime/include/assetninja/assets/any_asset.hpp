// Assets whose type is known only at run time: borrowed, owned and locked. None of this needs RTTI.
#pragma once

#include <assetninja/assets/locked.hpp>

#include <memory>
#include <type_traits>

namespace assetninja {

/// Tells types apart within one program image.
class AssetType {
public:
    AssetType() = default;

    template <class T>
    static AssetType of() {
        static char tag = 0; // Not const, or a linker could fold all types' tags into one.
        return AssetType(&tag);
    }

    friend bool operator==(AssetType, AssetType) = default;

private:
    explicit AssetType(const char* tag) : tag_(tag) {}

    const char* tag_ = nullptr;
};

/// A pointer that knows its asset's type. `Void` is void or const void.
template <class Void>
class BasicAnyPointer {
public:
    BasicAnyPointer() = default;

    template <class T>
    explicit BasicAnyPointer(T* asset) : type_(AssetType::of<std::remove_const_t<T>>()), data_(asset) {}

    explicit operator bool() const { return data_ != nullptr; }
    AssetType type() const { return type_; }

    /// Returns the raw pointer, for the game's own reflection, or a script binding.
    Void* data() const { return data_; }

    /// Returns null unless it points to a `T`.
    template <class T>
    auto* as() const {
        using Target = std::conditional_t<std::is_const_v<Void>, const T, T>;
        return type_ == AssetType::of<T>() ? static_cast<Target*>(data_) : nullptr;
    }

private:
    AssetType type_;
    Void* data_ = nullptr;
};

using AnyPointer = BasicAnyPointer<void>;
using AnyConstPointer = BasicAnyPointer<const void>;

/// Owns an asset of any type, or nothing. Unlike std::any, it takes move-only types.
class AnyAsset {
public:
    AnyAsset() = default;

    template <class T>
    explicit AnyAsset(T asset) : box_(std::make_unique<BoxOf<T>>(std::move(asset))) {}

    explicit operator bool() const { return box_ != nullptr; }

    AnyPointer get() const { return box_ ? box_->get() : AnyPointer(); }

private:
    struct Box {
        virtual ~Box() = default;
        virtual AnyPointer get() = 0;
    };

    template <class T>
    struct BoxOf final : Box {
        T asset;

        explicit BoxOf(T&& moved) : asset(std::move(moved)) {}
        AnyPointer get() override { return AnyPointer(std::addressof(asset)); }
    };

    std::unique_ptr<Box> box_;
};

/// A Locked<T> of any type, or nothing.
class AnyLocked {
public:
    AnyLocked() = default;

    template <class T>
    AnyLocked(Locked<T> lock) : asset_(lock.get()), hold_(std::move(lock.hold_)) {}

    explicit operator bool() const { return static_cast<bool>(hold_); }

    AnyConstPointer get() const { return hold_ ? asset_ : AnyConstPointer(); }

    /// The result is empty unless it holds a `T`.
    template <class T>
    Locked<T> as() const {
        return get().as<T>() ? Locked<T>(hold_) : Locked<T>();
    }

    void reset() { hold_ = {}; }

private:
    AnyConstPointer asset_;
    detail::Hold hold_;
};

/// What a slot held: nothing, the asset, or its lock. At most one member is set.
struct AnyPresence {
    AnyAsset asset;
    AnyLocked lock;

    explicit operator bool() const { return asset || lock; }
};

/// What mutable iteration yields: the asset to edit, or else its lock. Exactly one member is set.
struct AnyPresenceMut {
    AnyPointer asset;
    AnyLocked lock;
};

} // namespace assetninja
