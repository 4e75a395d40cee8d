// A bundle has the number of its files, then each path's size and text, and then each file's executable bit, size and
// bytes. A number is 64 bits. Only the builder that wrote a bundle reads it, so it needs no version.

#include "builders/command/bundle.hpp"

#include "builders/common/sources.hpp"
#include "core/file.hpp"
#include "core/path.hpp"

namespace assetninja::command {
namespace {

constexpr uint64_t max_path_size = 1U << 16U;
constexpr uint64_t chunk_size = 1U << 20U;

std::string encode(uint64_t number) {
    std::string bytes;
    art::append(bytes, number);
    return bytes;
}

} // namespace

void write_bundle(const std::string& folder, const std::vector<std::string>& paths,
                  const std::filesystem::path& bundle) {
    std::string header = encode(paths.size());
    for (const std::string& path : paths) {
        header += encode(path.size()) + path;
    }
    File output(sdk::to_utf8(bundle), File::Mode::replace);
    output.write(header);
    for (const std::string& path : paths) {
        const FileStat stat = stat_file(join(folder, path));
        output.write(encode(stat.is_executable ? 1 : 0) + encode(stat.size));
        uint64_t size = 0;
        File(join(folder, path), File::Mode::read).read_chunks([&](std::string_view chunk) {
            output.write(chunk);
            size += chunk.size();
        });
        if (size != stat.size) {
            throw Error("'" + path + "' was still being written after the program had ended");
        }
    }
}

BundleReader::BundleReader(const std::filesystem::path& bundle)
    : name_(sdk::to_utf8(bundle)), stream_(bundle, std::ios::binary) {
    for (uint64_t count = read_number(); count > 0; --count) {
        const uint64_t size = read_number();
        stream_.setstate(size > max_path_size ? std::ios::failbit : std::ios::goodbit);
        read(paths_.emplace_back(), std::min(size, max_path_size));
    }
}

void BundleReader::extract_next(const std::filesystem::path& file) {
    const bool is_executable = read_number() != 0;
    File output(sdk::to_utf8(file), File::Mode::replace);
    std::string chunk;
    for (uint64_t left = read_number(); left > 0; left -= chunk.size()) {
        read(chunk, std::min(left, chunk_size));
        output.write(chunk);
    }
    if (is_executable) {
        set_permissions(sdk::to_utf8(file), 0755);
    }
}

uint64_t BundleReader::read_number() {
    std::string bytes;
    read(bytes, sizeof(uint64_t));
    return art::load<uint64_t>(bytes, 0);
}

void BundleReader::read(std::string& bytes, size_t size) {
    bytes.resize(size);
    if (!stream_.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Error("these collected files are damaged, or cannot be read", name_);
    }
}

} // namespace assetninja::command
