#pragma once

#include <assetninja/assets.hpp>
#include <assetninja/assets/any_assets.hpp>
#include <assetninja/assets/detail/any_assets_of.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace assetninja {

enum class RegisterAssetError {
    NameTaken, ///< Another type has that name.
    TypeTaken, ///< The type has another name.
};

/// A game's stores, one per type, found by type or by name. They keep their addresses while the registry lives.
class AssetRegistry {
public:
    /// Returns the store of `T`, which the first call makes.
    template <class T>
    Result<Assets<T>&, RegisterAssetError> add(std::string_view type_name) {
        const AnyAssets* named = find(type_name);
        if (named && named->type() != AssetType::of<T>()) {
            return RegisterAssetError::NameTaken;
        }
        if (!named) {
            if (find<T>()) {
                return RegisterAssetError::TypeTaken;
            }
            stores_.push_back(std::make_unique<detail::AnyAssetsOf<T>>(type_name));
        }
        return *find<T>();
    }

    /// Returns null if the type has not been added.
    template <class T>
    Assets<T>* find() {
        AnyAssets* store = find(AssetType::of<T>());
        return store ? &static_cast<detail::AnyAssetsOf<T>*>(store)->typed() : nullptr;
    }

    AnyAssets* find(AssetType type) {
        for (const auto& store : stores_) {
            if (store->type() == type) {
                return store.get();
            }
        }
        return nullptr;
    }

    /// Returns null if no type has that name.
    AnyAssets* find(std::string_view type_name) {
        for (const auto& store : stores_) {
            if (store->type_name() == type_name) {
                return store.get();
            }
        }
        return nullptr;
    }

    /// Returns the names in the order in which they were added.
    std::vector<std::string_view> type_names() const {
        std::vector<std::string_view> names;
        names.reserve(stores_.size());
        for (const auto& store : stores_) {
            names.push_back(store->type_name());
        }
        return names;
    }

    /// Updates every store. An unused asset takes along those that only it kept, in whatever store they are.
    void update() {
        for (bool again = true; again;) {
            again = false;
            for (const auto& store : stores_) {
                again = store->remove_unused() || again;
            }
        }
        for (const auto& store : stores_) {
            store->update();
        }
    }

private:
    std::vector<std::unique_ptr<AnyAssets>> stores_;
};

} // namespace assetninja
