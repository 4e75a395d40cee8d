// The loaders that a game has added, each for a product type or for an extension.
#pragma once

#include <assetninja/asset_server.hpp>

#include <algorithm>
#include <map>

namespace assetninja::loading {

class Loaders {
public:
    /// `kind` must not have a loader yet. A loader keeps its address.
    void add(std::string_view kind, Loader loader) {
        (is_extension(kind) ? by_extension_ : by_type_).emplace(normalize(kind), std::move(loader));
    }

    const Loader* find(std::string_view kind) const {
        return find_in(is_extension(kind) ? by_extension_ : by_type_, normalize(kind));
    }

    /// A product's type counts first, and then its longest extension. The type "file" says nothing about the content,
    /// so it counts last.
    const Loader* choose(const ProductInfo& product) const {
        const Loader* of_type = find_in(by_type_, product.type);
        if (by_extension_.empty() || (of_type && product.type != "file")) {
            return of_type;
        }
        const std::string_view name = std::string_view(product.path).substr(product.path.rfind('/') + 1);
        for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
            if (const Loader* of_extension = find(name.substr(dot))) {
                return of_extension;
            }
        }
        return of_type;
    }

private:
    using Table = std::map<std::string, Loader, std::less<>>;

    static bool is_extension(std::string_view kind) { return kind.starts_with('.') || kind.starts_with("*."); }

    /// An extension is in lower case, and starts with its dot.
    static std::string normalize(std::string_view kind) {
        if (!is_extension(kind)) {
            return std::string(kind);
        }
        std::string extension(kind.substr(kind.find('.')));
        std::ranges::transform(extension, extension.begin(),
                               [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
        return extension;
    }

    static const Loader* find_in(const Table& table, std::string_view key) {
        const auto found = table.find(key);
        return found == table.end() ? nullptr : &found->second;
    }

    Table by_type_;
    Table by_extension_;
};

} // namespace assetninja::loading
