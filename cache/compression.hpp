// A blob is one zstd frame. zstd decides block by block whether compressing pays, and keeps the other blocks as they
// are.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace assetninja {

using Sink = std::function<void(std::string_view)>;

/// Throws if the file does not have `size` bytes.
void compress_file(const std::string& file, uint64_t size, const Sink& sink);

/// Returns false if the file is not one frame that holds `size` bytes. It never gives `sink` more than that.
bool decompress_file(const std::string& file, uint64_t size, const Sink& sink);

/// Returns the most that a frame can take to hold `size` bytes.
uint64_t max_compressed_size(uint64_t size);

} // namespace assetninja
