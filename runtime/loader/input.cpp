#include "input.hpp"

#include <cstring>

namespace assetninja::loading {
namespace {

class Memory final : public Input {
public:
    explicit Memory(std::span<const std::byte> bytes) : Input(bytes.size()), start_(bytes.data()) {}
    explicit Memory(Bytes bytes) : Input(bytes.size()), owned_(std::move(bytes)), start_(owned_.data()) {}

private:
    bool read_inside(std::uint64_t offset, std::span<std::byte> into) const override {
        std::memcpy(into.data(), start_ + offset, into.size());
        return true;
    }

    Bytes owned_;
    const std::byte* start_;
};

class Slice final : public Input {
public:
    Slice(std::shared_ptr<const Input> whole, std::uint64_t start, std::uint64_t size)
        : Input(size), whole_(std::move(whole)), start_(start) {}

    bool is_intact() const override { return whole_->is_intact(); }

private:
    bool read_inside(std::uint64_t offset, std::span<std::byte> into) const override {
        return whole_->read(start_ + offset, into);
    }

    std::shared_ptr<const Input> whole_;
    std::uint64_t start_;
};

} // namespace

bool Input::read(std::uint64_t offset, std::uint64_t count, Bytes& into) const {
    if (!has(offset, count) || count > into.max_size()) {
        return false;
    }
    into.resize(static_cast<std::size_t>(count));
    return read(offset, into);
}

std::shared_ptr<const Input> borrow(std::span<const std::byte> bytes) {
    return std::make_shared<Memory>(bytes);
}

std::shared_ptr<const Input> own(Bytes bytes) {
    return std::make_shared<Memory>(std::move(bytes));
}

std::shared_ptr<const Input> slice(std::shared_ptr<const Input> whole, std::uint64_t offset, std::uint64_t size) {
    return std::make_shared<Slice>(std::move(whole), offset, size);
}

} // namespace assetninja::loading
