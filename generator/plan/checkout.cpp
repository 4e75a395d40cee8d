#include "generator/plan/checkout.hpp"

#include <algorithm>

namespace assetninja {
namespace {

constexpr size_t max_path_size = 4096;

} // namespace

Hash Checkout::location_digest(std::span<const std::string> names) const {
    if (std::ranges::none_of(names, is_absolute)) {
        return {};
    }
    if (std::ranges::any_of(names, [&](const std::string& name) { return is_absolute(target_.portable(name)); })) {
        return here();
    }
    const auto is_intermediate = [&](const std::string& name) { return is_inside(name, target_.intermediate_root()); };
    return hash_values(arrangement(), std::ranges::any_of(names, is_intermediate) ? platform_.name : Name());
}

Hash Checkout::here() const {
    Encoder paths;
    for (const auto& [path, name] : target_.roots) {
        paths.add(path);
    }
    return hash_values(arrangement(), paths.bytes(), target_.output_dir, platform_.name);
}

/// Of the folders that a builder is told about or starts in, and which of them has the source.
Hash Checkout::arrangement() const {
    const std::string source_root = real_path(target_.localize("<source_root>"));
    const std::string build_root = real_path(target_.localize("<build_root>"));
    Encoder places;
    const auto add_place = [&](const std::string& folder) {
        const bool is_generated = is_inside(folder, build_root);
        places.add(is_generated, relative_to(is_generated ? build_root : source_root, folder));
    };
    std::ranges::for_each(std::span(platform_.source_dirs).first(platform_.intermediate_index()), add_place);
    add_place(real_path(builder_.config->command.folder));
    return hash_values(places.bytes(), dir_);
}

bool Checkout::is_mentioned_in(std::string_view bytes) const {
    const auto has = [&](const std::string& path) { return bytes.find(path) != std::string_view::npos; };
    return has(target_.output_dir) || std::ranges::any_of(target_.roots, [&](auto& root) { return has(root.first); });
}

bool Checkout::is_mentioned_in_file(const std::string& file) const {
    bool is_mentioned = false;
    std::string seam; // the end of one chunk and the start of the next
    File(file, File::Mode::read).read_chunks([&](std::string_view chunk) {
        is_mentioned = is_mentioned || is_mentioned_in(chunk) ||
                       (!seam.empty() && is_mentioned_in(seam.append(chunk.substr(0, max_path_size))));
        seam = chunk.substr(chunk.size() - std::min(chunk.size(), max_path_size));
    });
    return is_mentioned;
}

} // namespace assetninja
