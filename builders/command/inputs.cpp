#include "builders/command/inputs.hpp"

#include "builders/command/bundle.hpp"
#include "builders/common/sources.hpp"
#include "core/folder.hpp"
#include "core/path.hpp"

namespace assetninja::command {

std::vector<InputFile> list_inputs(const sdk::ProcessJob& request) {
    std::set<std::string_view> sources;
    std::ranges::for_each(request.inputs, [&](const sdk::Input& input) { sources.insert(input.source); });
    std::vector<InputFile> files;
    for (const sdk::Input& input : request.inputs) {
        const bool is_superseded = art::is_intermediate(request, input) && sources.contains(input.path);
        if (input.type != bundle_type) {
            files.push_back({input.path, sdk::to_utf8(input.file), is_superseded});
        } else if (!is_superseded) {
            BundleReader bundle(input.file);
            for (const std::string& path : bundle.paths()) {
                const std::filesystem::path file = request.temp_dir / "collected" / sdk::to_path(path);
                std::filesystem::create_directories(file.parent_path());
                bundle.extract_next(file);
                files.push_back({path, sdk::to_utf8(file)});
            }
        }
    }
    return files;
}

std::vector<InputFile> arrange_as_tree(std::vector<InputFile> inputs) {
    std::erase_if(inputs, [](const InputFile& input) { return input.is_superseded; });
    std::ranges::sort(inputs, {}, &InputFile::path);
    if (const auto twice = std::ranges::adjacent_find(inputs, {}, &InputFile::path); twice != inputs.end()) {
        throw Error("both an intermediate and a shipped product have the path '" + twice->path + "'" +
                    note("narrow INPUTS to one of them"));
    }
    return inputs;
}

void stage_tree(const std::vector<InputFile>& tree, const std::string& folder) {
    // This is noon on 1 January 2000. A ZIP file cannot hold a time before 1980.
    constexpr int64_t fixed_time = int64_t{946'728'000} * 1'000'000'000;
    const auto make_uniform = [](const std::string& path, bool is_executable) {
        set_permissions(path, is_executable ? 0755 : 0644);
        set_modified_time(path, fixed_time);
    };
    std::set<std::string> folders{folder};
    for (const InputFile& input : tree) {
        for (auto above = parent_of(input.path); !above.empty(); above = parent_of(above)) {
            folders.insert(join(folder, above));
        }
    }
    std::ranges::for_each(folders, make_folders);
    // An archiver would store a symbolic link as such, and through a hard link the program could change the product.
    for (const InputFile& input : tree) {
        copy_file(input.file, join(folder, input.path));
        make_uniform(join(folder, input.path), stat_file(input.file).is_executable);
    }
    std::ranges::for_each(folders, [&](const std::string& path) { make_uniform(path, true); });
}

} // namespace assetninja::command
