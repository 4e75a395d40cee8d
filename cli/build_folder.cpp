#include "cli/build_folder.hpp"

#include "cli/presets.hpp"
#include "core/file.hpp"
#include "generator/project/target.hpp"

#include <assetninja/diagnostic.hpp>
#include <assetninja/folder_rules.hpp>

#include <algorithm>

namespace assetninja {
namespace {

/// A target's file is in .assetninja, or in .assetninja/<configuration> under a multi-config generator.
std::string config_of(const std::string& target_file) {
    const std::string_view folder = name_of(parent_of(target_file));
    return std::string(folder == reserved_prefix ? "" : folder);
}

std::string stamp_of(const std::string& target_file) {
    return join(parent_of(target_file), ".built");
}

/// Returns 0 if it has never been built.
int64_t time_of_build(const std::string& target_file) {
    return try_to_stat(stamp_of(target_file)).modified;
}

/// A folder that has no asset target ranks below all others.
int64_t time_of_last_build_in(const std::string& build_folder) {
    int64_t time = -1;
    try {
        for (const std::string& file : find_target_files(build_folder)) {
            time = std::max(time, time_of_build(file));
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): if it is chosen all the same, the caller says why
    }
    return time;
}

bool is_build_folder(const std::string& folder) {
    return try_to_stat(join(folder, build_folder_marker)).is_file();
}

std::string find_folder_of_preset(const std::string& start, const std::string& name) {
    std::vector<Preset> presets;
    for (std::string_view above = start; !above.empty() && presets.empty(); above = parent_of(above)) {
        presets = read_presets(std::string(above));
    }
    std::vector<std::string> names;
    for (const Preset& preset : presets) {
        if (preset.name == name) {
            return preset.build_folder;
        }
        names.push_back(preset.name);
    }
    throw Error("there is no configure preset '" + name + "' with a binaryDir" + spelling_note(name, names));
}

} // namespace

std::string find_build_folder(const std::string& preset) {
    const std::string start = real_path(".");
    if (!preset.empty()) {
        return find_folder_of_preset(start, preset);
    }
    for (std::string above = start; !above.empty(); above = std::string(parent_of(above))) {
        if (is_build_folder(above)) {
            return above;
        }
        std::vector<std::string> folders{join(above, "build")};
        std::ranges::transform(read_presets(above), std::back_inserter(folders), &Preset::build_folder);
        std::erase_if(folders, std::not_fn(is_build_folder));
        if (!folders.empty()) {
            return *std::ranges::max_element(folders, {}, time_of_last_build_in);
        }
    }
    return ".";
}

std::vector<std::string> choose_target_files(const std::string& build_folder, const std::string& config) {
    std::vector<std::string> files = find_target_files(build_folder);
    if (files.empty() || config_of(files.front()).empty()) {
        return files;
    }
    const std::string chosen = config.empty() ? config_of(*std::ranges::max_element(files, {}, time_of_build)) : config;
    std::vector<std::string> configs;
    std::ranges::transform(files, std::back_inserter(configs), config_of);
    std::erase_if(files, [&](const std::string& file) { return fold_case(config_of(file)) != fold_case(chosen); });
    if (files.empty()) {
        configs.erase(std::find(configs.begin() + 1, configs.end(), configs.front()), configs.end());
        throw Error("there is no configuration '" + config + "'" + spelling_note(config, configs));
    }
    return files;
}

void note_build(const std::string& target_file) {
    write_file(stamp_of(target_file), "");
}

} // namespace assetninja
