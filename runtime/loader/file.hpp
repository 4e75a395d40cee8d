// The loader's only OS calls.
//
// Nothing is mapped: a mapped file that somebody cuts short ends the program at the next access. Windows cannot
// replace a file that is open, so there a file is opened for each read, which fails once it has been replaced.
#pragma once

#include "input.hpp"

#include <assetninja/loader/product.hpp>

#include <array>
#include <filesystem>

namespace assetninja::loading {

/// Changes when a file is written or replaced. All zero if there is none.
using FileStamp = std::array<std::uint64_t, 4>;

FileStamp stamp_of(const std::filesystem::path& file);

struct OpenFile {
    std::shared_ptr<const Input> input;
    FileStamp stamp{};
};

Result<OpenFile, LoadError> open_file(const std::filesystem::path& file);

/// An input like `input` that is fit for many small reads, and outlasts its file's replacement.
std::shared_ptr<const Input> for_small_reads(std::shared_ptr<const Input> input);

/// From UTF-8. Unlike path's own conversion, it does not throw for a damaged text.
std::filesystem::path path_of(const std::string& text);

/// In UTF-8.
inline std::string text_of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace assetninja::loading
