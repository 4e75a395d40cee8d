// Buffer views that are compressed with EXT_meshopt_compression. Code that includes this links meshoptimizer.
#pragma once

#include <meshoptimizer.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace assetninja::formats {

/// The members of the extension's object that say what its bytes hold.
struct MeshoptLayout {
    std::string mode;   ///< "ATTRIBUTES", "TRIANGLES" or "INDICES".
    std::string filter; ///< "NONE", "OCTAHEDRAL", "QUATERNION" or "EXPONENTIAL".
    std::uint32_t count = 0;
    std::uint32_t stride = 0;

    /// No codec packs better than this, so a view that claims more is refused before any memory is taken for it.
    static constexpr std::uint64_t best_ratio = 64;

    std::uint64_t size() const { return std::uint64_t{count} * stride; }

    /// Whether the extension allows this layout, and `packed_size` bytes can hold it.
    bool is_possible(std::uint64_t packed_size) const {
        const bool is_plain = filter == "NONE";
        const bool fits_filter = is_plain || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                                 (filter == "OCTAHEDRAL" && stride <= 8);
        const bool fits_mode = mode == "ATTRIBUTES"
                                   ? stride % 4 == 0 && stride <= 256 && fits_filter
                                   : is_plain && (stride == 2 || stride == 4) &&
                                         (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
        return fits_mode && size() > 0 && size() <= best_ratio * packed_size;
    }

    /// Turns `size()` bytes, in place, from what the filter stores into what the accessors read.
    void undo_filter(void* bytes) const {
        if (filter == "OCTAHEDRAL") {
            meshopt_decodeFilterOct(bytes, count, stride);
        } else if (filter == "QUATERNION") {
            meshopt_decodeFilterQuat(bytes, count, stride);
        } else if (filter == "EXPONENTIAL") {
            meshopt_decodeFilterExp(bytes, count, stride);
        }
    }

    /// Writes `size()` bytes, and returns false if `packed` is damaged. The layout must be possible.
    bool decode(std::span<const std::byte> packed, void* bytes) const {
        const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
        const int status = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer(bytes, count, stride, from, packed.size())
                           : mode == "TRIANGLES"
                               ? meshopt_decodeIndexBuffer(bytes, count, stride, from, packed.size())
                               : meshopt_decodeIndexSequence(bytes, count, stride, from, packed.size());
        if (status == 0) {
            undo_filter(bytes);
        }
        return status == 0;
    }
};

} // namespace assetninja::formats
