#pragma once

#include "builders/texture/workers.hpp"

#include <memory>
#include <string>

struct ZSTD_CCtx_s;

namespace assetninja::texture {

constexpr int usual_zstd_level = 9;

/// Compresses bytes that come a piece at a time into one frame, which is the same with any number of threads.
class ZstdFrame {
public:
    using Sink = std::function<void(std::string_view)>;

    /// The frame ends when `add` has been given `size` bytes.
    ZstdFrame(size_t size, int level, Workers& workers, Sink sink);

    void add(std::string_view bytes);

private:
    std::shared_ptr<ZSTD_CCtx_s> context_;
    size_t left_;
    Sink sink_;
    std::string buffer_;
};

} // namespace assetninja::texture
