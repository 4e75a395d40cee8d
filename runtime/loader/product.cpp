#include <assetninja/loader/product.hpp>

#include <cinttypes>

namespace assetninja {

bool AssetName::matches(const ProductInfo& product) const {
    if (const auto* path = std::get_if<Path>(&value)) {
        return product.path == *path;
    }
    if (const auto* label = std::get_if<Label>(&value)) {
        return product.source == label->first && product.label == label->second;
    }
    if (const auto* sub_id = std::get_if<SubId>(&value)) {
        return product.source == sub_id->first && product.key.sub_id == sub_id->second;
    }
    return product.key == std::get<ProductKey>(value);
}

std::string AssetName::text() const {
    if (const auto* path = std::get_if<Path>(&value)) {
        return *path;
    }
    if (const auto* label = std::get_if<Label>(&value)) {
        return label->first + ", label '" + label->second + "'";
    }
    if (const auto* sub_id = std::get_if<SubId>(&value)) {
        return sub_id->first + ", SubId " + std::to_string(sub_id->second);
    }
    const auto& key = std::get<ProductKey>(value);
    char digits[33];
    std::snprintf(digits, sizeof digits, "%016" PRIx64 "%016" PRIx64, key.asset_id.high, key.asset_id.low);
    return std::string("asset ") + digits + ", SubId " + std::to_string(key.sub_id);
}

} // namespace assetninja
