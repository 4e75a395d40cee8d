// The outer build system decides what to compile before any product is built, and it can be told to look again only
// at files whose names it knows. So C++ never sees the products themselves. It sees copies, each of which includes
// one header of a known name that changes whenever any of them does.

#include "cmake_steps/cpp_text.hpp"
#include "cmake_steps/steps.hpp"
#include "core/folder.hpp"
#include "core/path.hpp"
#include "restat_tool/published.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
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

bool is_plain_assembly(std::string_view path) {
    return path.ends_with(".s") || path.ends_with(".asm");
}

/// A product whose extension names no language of `outputs` is taken for the first one's, unless it is assembly.
const std::string& choose_output(const Published& product, const Strings& outputs) {
    const std::string_view extension = extension_of(product.path);
    const bool is_assembly = extension == ".S" || extension == ".sx" || is_plain_assembly(product.path);
    const auto found = std::ranges::find(outputs, is_assembly ? ".S" : extension, extension_of);
    if (found == outputs.end() && is_assembly) {
        throw Error(fmt::format("'{}' needs an assembler", product.path) +
                    note("add ASM to the languages of project()"));
    }
    return found == outputs.end() ? outputs.front() : *found;
}

/// ISO C forbids an empty file, and a linker makes the stack executable for an assembly file that does not object.
std::string_view filler_for(std::string_view output) {
    return output.ends_with(".S") ? "#ifdef __ELF__\n.section .note.GNU-stack,\"\",%progbits\n#endif\n"
                                  : "typedef int assetninja_no_products;\n";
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

void gather_sources(const std::string& products, const std::string& pattern, const std::string& mirror,
                    const Strings& outputs) {
    std::map<std::string, std::string> texts;
    for (const Published& product : choose_products(products, {pattern})) {
        const std::string& output = choose_output(product, outputs);
        if (is_plain_assembly(product.path)) {
            // The preprocessor must not see it. The hash makes this file change with it, also in the eyes of ccache.
            texts[output] += fmt::format(".if 0\nhash_{}\n.endif\n.include {}\n", product.hash.hex(),
                                         literal(join(products, product.path)));
        } else {
            texts[output] +=
                fmt::format("#include \"{}\"\n", join(relative_to(parent_of(output), mirror), product.path));
        }
    }
    for (const std::string& output : outputs) {
        const std::string_view text = texts.contains(output) ? texts[output] : filler_for(output);
        write_if_changed(output, std::string(generated_notice).append(text));
    }
}

} // namespace assetninja
