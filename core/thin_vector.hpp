#pragma once

#include <memory>
#include <vector>

namespace assetninja {

/// A vector in the size of a pointer, for the lists that each of a million jobs has and that are mostly empty.
template <typename T>
class ThinVector {
public:
    using value_type = T;

    ThinVector() = default;
    ThinVector(std::vector<T> items) // NOLINT(google-explicit-constructor)
        : items_(items.empty() ? nullptr : std::make_unique<std::vector<T>>(std::move(items))) {}
    ThinVector(const ThinVector& other) : ThinVector(other.vector()) {}
    ThinVector(ThinVector&&) noexcept = default;
    ThinVector& operator=(ThinVector other) noexcept {
        items_ = std::move(other.items_);
        return *this;
    }
    ~ThinVector() = default;

    const T* begin() const { return vector().data(); }
    const T* end() const { return begin() + size(); }
    size_t size() const { return vector().size(); }
    bool empty() const { return size() == 0; }
    const T& operator[](size_t index) const { return vector()[index]; }

    const std::vector<T>& vector() const { return items_ ? *items_ : none; }

    std::vector<T>& edit() {
        if (!items_) {
            items_ = std::make_unique<std::vector<T>>();
        }
        return *items_;
    }

    void push_back(T item) { edit().push_back(std::move(item)); }

private:
    static inline const std::vector<T> none;

    std::unique_ptr<std::vector<T>> items_;
};

} // namespace assetninja
