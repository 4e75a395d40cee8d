#pragma once

#include <assetninja/assets/any_asset.hpp>
#include <assetninja/assets/handle.hpp>
#include <assetninja/loader/product.hpp>

#include <optional>
#include <span>

namespace assetninja {

/// What a loader is given. It lives for that one call.
class LoadContext {
public:
    struct Dependency {
        std::shared_ptr<const ProductInfo> product;
        AssetType type;
        AnyHandle handle;

        /// Null unless it loads as a `T`.
        template <class T>
        Handle<T> as() const {
            return type == AssetType::of<T>() ? Handle<T>(handle) : Handle<T>();
        }
    };

    LoadContext(const ProductInfo& product, std::vector<std::byte> bytes, std::span<const Dependency> dependencies)
        : product_(&product), bytes_(std::move(bytes)), dependencies_(dependencies) {}

    const ProductInfo& product() const { return *product_; }

    /// They have been checked against the catalog's hash.
    std::span<const std::byte> bytes() const { return bytes_; }

    /// The bytes, to keep without a copy. Spans of them stay valid, and `bytes()` is empty afterwards.
    std::vector<std::byte> take_bytes() { return std::exchange(bytes_, {}); }

    /// The product's direct dependencies, but for those that no mount has. They reach their stores no later than
    /// this asset does, and stay as long as it does, whether or not it keeps their handles.
    std::span<const Dependency> dependencies() const { return dependencies_; }

    /// Null unless one of `dependencies()` has that name and loads as a `T`.
    template <class T>
    Handle<T> dependency(const AssetName& name) const {
        for (const Dependency& candidate : dependencies_) {
            if (candidate.type == AssetType::of<T>() && name.matches(*candidate.product)) {
                return candidate.as<T>();
            }
        }
        return {};
    }

    /// `return context.fail("it has no mip levels");`. The server adds the product's path.
    std::nullopt_t fail(std::string cause) {
        failure_ = std::move(cause);
        return std::nullopt;
    }

    const std::string& failure() const { return failure_; }

private:
    const ProductInfo* product_;
    std::vector<std::byte> bytes_;
    std::span<const Dependency> dependencies_;
    std::string failure_;
};

} // namespace assetninja
