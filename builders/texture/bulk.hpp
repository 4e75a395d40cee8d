// The large buffers that hold texels. They are nearly all of a job's memory.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

namespace assetninja::texture {

/// While one lives, its thread calls `reserve` before it makes a large buffer, with the bytes that the job then needs.
class MemoryReserver {
public:
    explicit MemoryReserver(std::function<void(uint64_t)> reserve) : reserve_(std::move(reserve)) { current = this; }
    MemoryReserver(const MemoryReserver&) = delete;
    ~MemoryReserver() { current = nullptr; }

    static void add(uint64_t bytes) {
        constexpr uint64_t large = uint64_t{16} << 20U;
        if (const uint64_t all = held += bytes; current != nullptr && bytes >= large) {
            current->reserve_(all + bytes / 2); // its mips and its encoded form will follow
        }
    }

    static void remove(uint64_t bytes) { held -= bytes; }

private:
    static inline thread_local const MemoryReserver* current = nullptr;
    static inline std::atomic<uint64_t> held = 0;

    std::function<void(uint64_t)> reserve_;
};

/// Leaves new elements as they are, because each is about to be written.
template <typename T>
struct BulkAllocator : std::allocator<T> {
    T* allocate(size_t count) {
        MemoryReserver::add(count * sizeof(T));
        return std::allocator<T>::allocate(count);
    }

    void deallocate(T* elements, size_t count) {
        MemoryReserver::remove(count * sizeof(T));
        std::allocator<T>::deallocate(elements, count);
    }

    void construct(T* /*element*/) {}

    template <typename Other>
    struct rebind { // NOLINT(readability-identifier-naming)
        using other = BulkAllocator<Other>;
    };
};

template <typename T>
using Bulk = std::vector<T, BulkAllocator<T>>;

} // namespace assetninja::texture
