#pragma once

#include "builders/model/accessors.hpp"

namespace assetninja::model {

/// A product in the making.
class Glb {
public:
    enum class Use { other, attribute, triangles, other_indices };

    /// The JSON that each product of `document` starts from.
    static Json start(const Document& document);

    /// Only a product that `compresses` takes streams that have a filter.
    explicit Glb(Json start, bool compresses = false) : json(std::move(start)), compresses_(compresses) {}

    /// Returns the number of a new accessor. `kind` says what it holds, such as "NORMAL". With compression, accessors
    /// of one kind share a buffer view, since each view has a fixed cost. Otherwise each has its own.
    size_t add(const Stream& stream, Use use, std::string_view kind = {});

    /// Adds to a list at the top, and returns the item's number.
    size_t append(std::string_view list, Json item);

    /// For an extension that has no object anywhere, and changes what the core allows.
    void require(const std::string& extension) { implied_.insert(extension); }

    std::string finish();

    /// The kind of an animation's times, which like positions need their bounds.
    static constexpr std::string_view times = "times";

    Json json;

private:
    struct View {
        Use use = Use::other;
        size_t stride = 0;
        Filter filter = Filter::none;
        bool states_stride = false;
        std::string bytes;
    };

    /// Adds the buffers and their views to the JSON. Afterwards each view's bytes are as the file has them.
    void describe_views();

    bool compresses_;
    std::vector<View> views_;
    std::map<std::tuple<std::string, Use, size_t, Filter>, size_t> shared_views_;
    std::set<std::string> implied_;
};

} // namespace assetninja::model
