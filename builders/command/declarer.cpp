#include "builders/command/declarer.hpp"

#include "builders/command/depfile.hpp"
#include "core/file.hpp"
#include "core/path.hpp"
#include "core/process.hpp"

namespace assetninja::command {

Declarer::Declarer(sdk::ProcessJob& request, std::string folder, const std::string& staging)
    : request_(request), folder_(std::move(folder)), staging_(real_path(staging)),
      scratch_(real_path(sdk::to_utf8(request.temp_dir))) {
    if (!request.file.empty()) { // a command that runs once has none
        own_.insert(real_path(sdk::to_utf8(request.file)));
    }
    for (const sdk::Input& input : request.inputs) {
        own_.insert(real_path(sdk::to_utf8(input.file)));
    }
}

void Declarer::declare_named_files(const std::string& argument) {
    for (const std::string_view path : paths_in_argument(argument)) {
        if (const FileKind kind = try_to_stat(resolve(folder_, path)).kind;
            kind == FileKind::file || kind == FileKind::absent) {
            declare(path);
        }
    }
}

void Declarer::declare_listed_files(const std::string& depfile) {
    const auto is_file = [&](const std::string& path) { return stat_file(resolve(folder_, path)).is_file(); };
    for (const std::string& listed : read_depfile(sdk::read_text_file(sdk::to_path(depfile), depfile), is_file)) {
        if (declare(listed) && !is_file(listed)) {
            request_.warn("the depfile lists '" + listed + "', which is not a file");
        }
    }
}

bool Declarer::declare(std::string_view path) {
    const std::string file = plain_path(resolve(folder_, path));
    if (const std::string real = real_path(file);
        own_.contains(real) || is_inside(real, scratch_) || is_inside(real, staging_)) {
        return false;
    }
    request_.source_dependencies.insert(file);
    // Its source path counts too, since a new file at that path in an earlier folder would have been read instead.
    for (const std::filesystem::path& root : request_.source_dirs) {
        if (is_inside(file, sdk::to_utf8(root))) {
            request_.find(relative_to(sdk::to_utf8(root), file));
        }
    }
    return true;
}

} // namespace assetninja::command
