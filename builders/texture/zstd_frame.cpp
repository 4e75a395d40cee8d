#include "builders/texture/zstd_frame.hpp"

#include <assetninja/diagnostic.hpp>

#include <zstd.h>

namespace assetninja::texture {
namespace {

size_t check(size_t result) {
    if (ZSTD_isError(result) != 0) {
        throw Error(std::string("cannot compress with zstd: ") + ZSTD_getErrorName(result));
    }
    return result;
}

} // namespace

ZstdFrame::ZstdFrame(size_t size, int level, Workers& workers, Sink sink)
    : context_(ZSTD_createCCtx(), ZSTD_freeCCtx), left_(size), sink_(std::move(sink)),
      buffer_(std::min(ZSTD_CStreamOutSize(), ZSTD_compressBound(size)), '\0') {
    if (!context_) {
        throw std::bad_alloc();
    }
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level));
    check(ZSTD_CCtx_setPledgedSrcSize(context_.get(), size));
    // zstd gives one result with no worker and another with any number of them, so only the size may decide between
    // the two. A library that was built without threads refuses these parameters, and does without.
    constexpr int job_size = 4 << 20;
    if (size > size_t{2} * job_size) {
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_nbWorkers,
                               static_cast<int>(workers.threads_for(size / job_size)));
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_jobSize, job_size);
    }
}

void ZstdFrame::add(std::string_view bytes) {
    left_ -= bytes.size();
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    for (bool has_more = true; has_more;) {
        ZSTD_outBuffer output{buffer_.data(), buffer_.size(), 0};
        const size_t unwritten =
            check(ZSTD_compressStream2(context_.get(), &output, &input, left_ == 0 ? ZSTD_e_end : ZSTD_e_continue));
        sink_({buffer_.data(), output.pos});
        has_more = left_ == 0 ? unwritten > 0 : input.pos < input.size;
    }
}

} // namespace assetninja::texture
