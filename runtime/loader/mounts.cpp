#include "mounts.hpp"

#include <assetninja/formats/catalog.hpp>

namespace assetninja::loading {

namespace fs = std::filesystem;

constexpr std::uint32_t products_of_large_catalog = 5000;

Result<void, LoadError> Mounts::add(const fs::path& place) {
    if (place.empty()) {
        return LoadError{"cannot mount an empty path, which is what folder() gives if it finds no products"};
    }
    std::error_code failure;
    const fs::path whole = fs::absolute(place, failure); // the game may change its working folder
    if (failure) {
        return LoadError{text_of(place) + ": " + failure.message()};
    }
    const bool is_pack = !fs::is_directory(whole, failure);
    Mount mount{.place = place, .watched = is_pack ? whole : whole / formats::catalog_file_name, .is_pack = is_pack};
    Result<void, LoadError> opened = open(mount);
    if (opened) {
        mounts_.push_back(std::move(mount));
    }
    return opened;
}

Result<void, LoadError> Mounts::add(const EmbeddedProducts& products) {
    const auto snapshot = open_embedded(products);
    if (!snapshot) {
        return snapshot.error();
    }
    mounts_.push_back({.snapshot = std::make_shared<const MountSnapshot>(*snapshot)});
    return {};
}

bool Mounts::remove(const fs::path& place) {
    const auto is_it = [&](const Mount& mount) { return !place.empty() && mount.place == place; };
    return std::erase_if(mounts_, is_it) > 0;
}

Result<void, LoadError> Mounts::open(Mount& mount) {
    const auto snapshot = mount.is_pack ? open_pack(mount.watched) : open_folder(mount.watched);
    if (!snapshot) {
        return snapshot.error();
    }
    mount.snapshot = std::make_shared<const MountSnapshot>(*snapshot);
    mount.seen = snapshot->stamp;
    mount.error.clear();
    return {};
}

Mounts::Refresh Mounts::refresh(std::size_t look_ups) {
    Refresh found;
    for (Mount& mount : mounts_) {
        if (mount.watched.empty()) {
            continue;
        }
        const FileStamp stamp = stamp_of(mount.watched);
        if (stamp == mount.seen) {
            continue;
        }
        const std::shared_ptr<const MountSnapshot> older = mount.snapshot;
        if (const auto opened = open(mount); !opened) {
            // A file that is there but will not open, as while a virus scanner has it, is tried at each refresh.
            if (stamp == FileStamp{} || open_file(mount.watched)) {
                mount.seen = stamp;
            }
            if (std::exchange(mount.error, opened.error().message) != mount.error) {
                found.errors.push_back(opened.error());
            }
            continue;
        }
        found.has_new_snapshot = true;
        if (mount.is_pack || older->catalog.size() >= products_of_large_catalog) {
            found.slow_to_close.push_back(older);
        }
        if (const ChangedProducts keys = mount.snapshot->catalog.changed_since(older->catalog, look_ups);
            keys && found.changed) {
            found.changed->insert(found.changed->end(), keys->begin(), keys->end());
        } else {
            found.changed.reset();
        }
    }
    return found;
}

Listing Mounts::find(const AssetName& name) const {
    for (auto mount = mounts_.rbegin(); mount != mounts_.rend(); ++mount) {
        auto found = mount->snapshot->catalog.find(name);
        if (!found) {
            return {.error = found.error().message};
        }
        if (!*found) {
            continue;
        }
        if (mount != mounts_.rbegin() && !std::holds_alternative<ProductKey>(name.value)) {
            return find((*found)->key); // a later mount may have it under a new name
        }
        return {std::make_shared<const ProductInfo>(std::move(**found)), mount->snapshot};
    }
    return {};
}

std::string Mounts::describe_absence(const AssetName& name) const {
    const auto* path = std::get_if<AssetName::Path>(&name.value);
    const Listing first = path != nullptr ? find(AssetName(*path, 0U)) : Listing();
    return name.text() + ": no mount has this product" +
           (first.product ? "; it is the source of '" + first.product->path + "'" : "");
}

} // namespace assetninja::loading
