// A checkout without Git LFS has a few lines of text in place of each large file.
#pragma once

#include <assetninja/diagnostic.hpp>

#include <cstdint>

namespace assetninja {

/// A pointer has a version, a SHA-256 and a size, and its specification keeps it below 1,024 bytes.
constexpr bool could_be_lfs_pointer(uint64_t size) {
    return size >= 120 && size < 1024;
}

/// Throws an Error about `source` if `bytes`, which are the whole file, are a pointer.
inline void refuse_lfs_pointer(std::string_view bytes, const std::string& source) {
    if (could_be_lfs_pointer(bytes.size()) && bytes.starts_with("version https://git-lfs.github.com/spec/") &&
        bytes.find("\noid sha256:") != std::string_view::npos) {
        throw Error("this is a Git LFS pointer, not the file itself" + note("run 'git lfs pull'"), source);
    }
}

} // namespace assetninja
