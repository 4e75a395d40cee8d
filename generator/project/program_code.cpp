#include "generator/project/program_code.hpp"

#include <array>

namespace assetninja {
namespace {

constexpr std::string_view little_endian_elf64 = "\177ELF\2\1";
constexpr uint32_t takes_no_room = 8; // SHT_NOBITS
constexpr uint64_t is_loaded = 2;     // SHF_ALLOC

struct ElfHeader {
    std::array<char, 16> ident;
    uint16_t type, machine;
    uint32_t version;
    uint64_t entry, segments_at, sections_at;
    uint32_t flags;
    uint16_t size, segment_size, segment_count, section_size, section_count, names_section;
};

struct Section {
    uint32_t name, type;
    uint64_t flags, address, at, size;
    uint32_t link, info;
    uint64_t alignment, item_size;
};

std::string_view slice(std::string_view bytes, uint64_t at, uint64_t size) {
    if (at > bytes.size() || size > bytes.size() - at) {
        throw Error("not a whole ELF file");
    }
    return bytes.substr(at, size);
}

template <typename Struct>
Struct read_at(std::string_view bytes, uint64_t at) {
    Struct value{};
    slice(bytes, at, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

bool is_for_debuggers(const Section& section, std::string_view name) {
    const bool is_symbols = name == ".symtab" || name == ".strtab" || name == ".shstrtab";
    return name == ".note.gnu.build-id" ||
           ((section.flags & is_loaded) == 0 && (is_symbols || name.starts_with(".debug_")));
}

/// Packers put code outside of the sections, so it insists that there is nothing but padding between them.
Hash hash_elf(std::string_view bytes) {
    const auto header = read_at<ElfHeader>(bytes, 0);
    std::string unexplained(bytes);
    const auto explain = [&](uint64_t at, uint64_t size) {
        const std::string_view part = slice(bytes, at, size);
        unexplained.replace(at, size, size, '\0');
        return part;
    };
    explain(0, sizeof header);
    const auto segments = explain(header.segments_at, uint64_t{header.segment_count} * header.segment_size);
    const auto sections = explain(header.sections_at, header.section_count * sizeof(Section));
    const auto names = read_at<Section>(sections, header.names_section * sizeof(Section));

    Hash hash = hash_values(header.machine, header.entry, header.flags, segments);
    for (size_t i = 0; i < header.section_count; ++i) {
        const auto section = read_at<Section>(sections, i * sizeof(Section));
        const std::string_view rest = slice(bytes, names.at + section.name, names.size - section.name);
        const std::string_view name = rest.substr(0, rest.find('\0'));
        const std::string_view contents = section.type == takes_no_room ? "" : explain(section.at, section.size);
        if (!is_for_debuggers(section, name)) {
            hash = hash_values(hash, name, section.address, section.size, hash_bytes(contents));
        }
    }
    return unexplained.find_first_not_of('\0') == std::string::npos ? hash : hash_bytes(bytes);
}

} // namespace

Hash hash_code(std::string_view bytes) {
    try {
        return bytes.starts_with(little_endian_elf64) ? hash_elf(bytes) : hash_bytes(bytes);
    } catch (const Error&) {
        return hash_bytes(bytes);
    }
}

} // namespace assetninja
