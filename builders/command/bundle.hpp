// A job must declare its products before it runs, but with COLLECT only the program knows them. So the job puts the
// files into one intermediate product, the bundle. That becomes a source of the same builder, whose job declares the
// files as its products and takes them out.
#pragma once

#include <assetninja/builder.hpp>

#include <fstream>

namespace assetninja::command {

constexpr std::string_view bundle_suffix = ".collected";
constexpr std::string_view bundle_type = "collected_files";

/// Writes the files that have these `paths` in `folder` into `bundle`.
void write_bundle(const std::string& folder, const std::vector<std::string>& paths,
                  const std::filesystem::path& bundle);

class BundleReader {
public:
    /// Throws if the file is not a bundle.
    explicit BundleReader(const std::filesystem::path& bundle);

    const std::vector<std::string>& paths() const { return paths_; }

    /// Writes the next file, in the order of `paths`.
    void extract_next(const std::filesystem::path& file);

private:
    uint64_t read_number();
    void read(std::string& bytes, size_t size);

    std::string name_;
    std::ifstream stream_;
    std::vector<std::string> paths_;
};

} // namespace assetninja::command
