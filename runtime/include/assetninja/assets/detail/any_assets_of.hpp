#pragma once

#include <assetninja/assets.hpp>
#include <assetninja/assets/any_assets.hpp>

#include <string>

namespace assetninja::detail {

/// Owns an Assets<T> and shows it as AnyAssets.
template <class T>
class AnyAssetsOf final : public AnyAssets {
public:
    explicit AnyAssetsOf(std::string_view name) : name_(name) {}

    Assets<T>& typed() { return assets_; }

    std::string_view type_name() const override { return name_; }
    AssetType type() const override { return AssetType::of<T>(); }

    Result<AnyHandle, InsertAssetError> add(AnyAsset any) override {
        if (T* asset = any.get().as<T>()) {
            return AnyHandle(assets_.add(std::move(*asset)));
        }
        return InsertAssetError::WrongType;
    }

    AnyHandle reserve() override { return assets_.reserve(); }
    bool can_insert(const AnyKey& key) const override { return assets_.can_insert(typed(key)); }

    Result<AnyId, InsertAssetError> insert(const AnyKey& key, AnyAsset any) override {
        T* asset = any.get().as<T>();
        if (!asset) {
            return InsertAssetError::WrongType;
        }
        const auto id = assets_.insert(typed(key), std::move(*asset));
        if (!id) {
            return id.error();
        }
        return AnyId(*id);
    }

    Result<AnyPointer, MutableAssetError> get_or_insert_with(const AnyKey& key,
                                                             const std::function<AnyAsset()>& make) override {
        if (contains(key) || !can_insert(key)) {
            return get_mut(key);
        }
        const AnyAsset made = make();
        if (T* asset = made.get().as<T>()) {
            return erased(assets_.get_or_insert_with(typed(key), [asset] { return std::move(*asset); }));
        }
        return MutableAssetError::Missing;
    }

    AnyPresence remove(const AnyKey& key, SourceLine where) override {
        auto [asset, held] = assets_.remove(typed(key), where);
        return {asset ? AnyAsset(std::move(*asset)) : AnyAsset(), std::move(held)};
    }

    AnyConstPointer get(const AnyKey& key) const override { return AnyConstPointer(assets_.get(typed(key))); }
    bool is_locked(const AnyKey& key) const override { return assets_.is_locked(typed(key)); }
    std::size_t size() const override { return assets_.size(); }
    AnyHandle handle(const AnyKey& key) override { return assets_.handle(typed(key)); }

    std::vector<AnyId> ids() const override {
        std::vector<AnyId> all;
        all.reserve(size());
        for (const AnyId id : assets_.ids()) {
            all.push_back(id);
        }
        return all;
    }

    AnyAsset clone([[maybe_unused]] const AnyKey& key) const override {
        if constexpr (clonable<T>) {
            if (const T* asset = assets_.get(typed(key))) {
                return AnyAsset(T(*asset));
            }
        }
        return {};
    }

    bool has_holders(const AnyKey& key) override { return contains(key) && !try_unlock(key); }

    Result<AnyPointer, MutableAssetError> get_mut_or_clone(const AnyKey& key) override {
        return erased(assets_.get_mut_or_clone(typed(key)));
    }

    Result<AnyPointer, MutableAssetError> get_mut(const AnyKey& key) override {
        return erased(assets_.get_mut(typed(key)));
    }

    void for_each_mut(const std::function<void(AnyId, const AnyPresenceMut&)>& visit, SourceLine where) override {
        for (auto [id, presence] : assets_.items_mut(where)) {
            visit(id, {AnyPointer(presence.asset), std::move(presence.lock)});
        }
    }

    AnyLocked lock(const AnyKey& key, std::string_view label, SourceLine where) override {
        return assets_.lock(typed(key), label, where);
    }

    UnlockResult try_unlock(const AnyKey& key) override { return assets_.try_unlock(typed(key)); }
    void unlock_assets() override { assets_.unlock_assets(); }

    AnyLocked hand_off(const AnyKey& key, HandOff mode, SourceLine where) override {
        return assets_.hand_off(typed(key), mode, where);
    }

    void update() override { assets_.update(); }
    bool remove_unused() override { return assets_.remove_unused(); }

    std::vector<AnyEvent> events() const override {
        std::vector<AnyEvent> all;
        all.reserve(assets_.events().size());
        for (const AssetEvent<T>& event : assets_.events()) {
            all.push_back({event.kind, event.id, event.stable_id});
        }
        return all;
    }

private:
    static AssetKey<T> typed(const AnyKey& key) {
        return key.stable_id ? AssetKey<T>(*key.stable_id) : AssetId<T>(key.id);
    }

    static Result<AnyPointer, MutableAssetError> erased(Result<T&, MutableAssetError> edit) {
        if (!edit) {
            return edit.error();
        }
        return AnyPointer(std::addressof(*edit));
    }

    std::string name_;
    Assets<T> assets_;
};

} // namespace assetninja::detail
