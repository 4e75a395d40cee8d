// What the last build found, in so few bytes that the next one can compare a million files with it and read the records
// of only those that differ. It also says which sources have mentioned a name, so that a change finds those that it
// concerns: see scope.hpp.
//
// Unlike a record, it is true only as long as nothing is written. So a build removes it before it writes anything, and
// leaves a new one when it ends.
#pragma once

#include "generator/project/builders.hpp"
#include "generator/project/scan.hpp"

#include <limits>

namespace assetninja {

/// What a source does with a name. These are bits, so that one edge can hold several.
struct Use {
    static constexpr uint32_t is = 1;          ///< It is the source's own path.
    static constexpr uint32_t claims = 2;      ///< It is the path of one of its products, or its id.
    static constexpr uint32_t reads = 4;       ///< Its jobs may have to run when that source's jobs do.
    static constexpr uint32_t refers = 8;      ///< It depends only on that source's interface.
    static constexpr uint32_t reads_file = 16; ///< It is a source dependency.
    static constexpr uint32_t hints = 32;      ///< It gives that source a hint.
};

struct Index {
    /// A part of `text` or of `products`.
    struct Range {
        uint32_t start = 0;
        uint32_t size = 0;
    };

    /// A source path, on all platforms.
    struct Entry {
        using Plain = void;

        Range path;
        Range products;
        uint64_t stat = 0;
        uint64_t interface_digest = 0; ///< It covers all that a source which refers to this one depends on.
        uint32_t builders = 0;         ///< It has a bit for each builder that takes it, by the builder's place.
        uint16_t is_file = 0;          ///< Otherwise it is an intermediate, or a builder's stand-in.
        uint16_t is_unsettled = 0;     ///< Something about it has failed or was left out, so each build looks again.
    };

    struct ProductRow {
        using Plain = void;

        Range path;
        uint64_t stat = 0;
        uint32_t platform = 0;
        uint32_t is_intermediate = 0;
    };

    struct SettingsRow {
        using Plain = void;

        Range path;
        uint64_t stat = 0;
    };

    /// A source dependency on one platform, or any other mention that has wildcards.
    struct NameRow {
        using Plain = void;
        static constexpr uint64_t of_sources = std::numeric_limits<uint64_t>::max();

        Range name;
        uint64_t platform = of_sources;
        Hash digest;
    };

    struct Edge {
        using Plain = void;

        uint64_t key = 0; ///< See key_of_name.
        uint32_t entry = 0;
        uint32_t uses = 0;

        auto operator<=>(const Edge&) const = default;
    };

    /// A diagnostic that holds until the source or the settings file at `path` is looked at again.
    struct Note {
        std::string path;
        Diagnostic diagnostic;

        static auto fields(auto& self) { return std::tie(self.path, self.diagnostic); }
    };

    Hash setup; ///< See digest_setup.
    std::string text;
    std::vector<Entry> entries; ///< This list and the next three are sorted.
    std::vector<SettingsRow> settings;
    std::vector<NameRow> names;
    std::vector<Edge> edges;
    std::vector<ProductRow> products;
    std::vector<Note> notes;

    std::string_view at(Range range) const { return std::string_view(text).substr(range.start, range.size); }
    Range add_text(std::string_view more);

    /// Returns the entries whose paths start with `prefix`.
    std::span<const Entry> starting_with(std::string_view prefix) const;
    const Entry* find(std::string_view path) const;
    std::span<const ProductRow> products_of(const Entry& entry) const;
    std::span<const ProductRow> products_of(std::string_view path) const {
        const Entry* entry = find(path);
        return entry != nullptr ? products_of(*entry) : std::span<const ProductRow>();
    }
    std::span<const Edge> edges_of(std::string_view name) const;

    static auto fields(auto& self) {
        return std::tie(self.setup, self.text, self.entries, self.settings, self.names, self.edges, self.products,
                        self.notes);
    }
};

/// Names that differ only in letter case have one key, since they clash.
uint64_t key_of_name(std::string_view name);

/// `dir` is the index of a source's folder.
uint64_t digest_stat(const FileStat& stat, uint32_t dir = 0);

/// Returns a digest of what bears on every source: the target and the builders.
Hash digest_setup(const Target& target, std::span<const Builder> builders);

/// Returns nothing if there is no index, or if the records, the catalogs or the ownership list have been touched since
/// it was written.
std::optional<Index> read_index(const Target& target);

void write_index(const Index& index, const Target& target);
void remove_index(const Target& target);

} // namespace assetninja
