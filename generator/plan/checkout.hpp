// What ties a builder's work to the place where it was done. Keys have no absolute path in them, but replies and
// products can, and a cache must not carry those to a checkout where they mean something else.
#pragma once

#include "generator/plan/sources.hpp"

namespace assetninja {

/// Where a request is made. It outlives its source.
class Checkout {
public:
    Checkout(const Target& target, const Source& source, const Builder& builder)
        : target_(target), platform_(*source.platform), dir_(source.dir), builder_(builder) {}

    const Platform& platform() const { return platform_; }

    /// Equal wherever a builder that found these source dependencies here would find their counterparts. Source paths
    /// hold everywhere, which is zero. Paths in the project and installed files hold where the folders are arranged
    /// alike.
    Hash location_digest(std::span<const std::string> names) const;

    /// Whether `name` may have been worked out from the checkout's own path, and so holds only `here`.
    bool binds(const std::string& name) const;

    /// Equal only for this checkout and this build folder.
    Hash here() const;

    /// Whether the path of one of the checkout's folders is in there.
    bool is_mentioned_in(std::string_view bytes) const;
    bool is_mentioned_in_file(const std::string& file) const;

private:
    Hash arrangement() const { return hash_values(builder_.location, dir_); }

    const Target& target_;
    const Platform& platform_;
    uint32_t dir_;
    const Builder& builder_;
};

} // namespace assetninja
