// The outer build system decides what to compile before any product is built, and it can be told to look again only
// at files whose names it knows. So C++ never sees the products themselves. It sees copies, each of which includes
// one header of a known name that changes whenever any of them does.

#include "cmake_steps/cpp_text.hpp"
#include "cmake_steps/steps.hpp"
#include "core/folder.hpp"
#include "core/path.hpp"
#include "restat_tool/published.hpp"

#include <fmt/format.h>

#include <set>

namespace assetninja {
namespace {

/// The product's text, with messages about it pointing at the product.
std::string text_of(const std::string& products, const Published& product) {
    const std::string file = join(products, product.path);
    std::string text = read_file(file);
    text.erase(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0); // compilers take it only at the very start
    return fmt::format("#line 1 {}\n{}\n\n", literal(file), text);
}

void remove_all_but(const std::set<std::string>& wanted, const std::string& folder) {
    for (const FolderEntry& entry : list_folder(folder)) {
        const std::string path = join(folder, entry.name);
        if (entry.kind == FileKind::folder && !entry.is_link) {
            remove_all_but(wanted, path);
            remove_folder_if_empty(path);
        } else if (!wanted.contains(path)) {
            remove_file(path);
        }
    }
}

} // namespace

void mirror_headers(const std::string& products, const Strings& patterns, const std::string& mirror,
                    const std::string& digest) {
    const std::vector<Published> chosen = choose_products(products, patterns);
    std::set<std::string> wanted;
    Hash all;
    for (const Published& product : chosen) {
        wanted.insert(join(mirror, product.path));
        all += hash_values(product.path, product.hash);
    }
    remove_all_but(wanted, mirror);
    for (const Published& product : chosen) {
        write_if_changed(join(mirror, product.path),
                         fmt::format("#include <{}>\n{}", name_of(digest), text_of(products, product)));
    }
    write_if_changed(digest, fmt::format("/* {} */\n", all.hex()));
}

void gather_sources(const std::string& products, const Strings& patterns, const std::string& mirror,
                    const std::string& output) {
    std::string text(generated_notice);
    for (const Published& product : choose_products(products, patterns)) {
        text += fmt::format("#include \"{}\"\n", join(relative_to(parent_of(output), mirror), product.path));
    }
    write_if_changed(output, text);
}

} // namespace assetninja
