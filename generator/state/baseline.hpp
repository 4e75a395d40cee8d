// What the last build found, in so few bytes that the next one can compare a million files with it and read the
// records of only those that differ. See focus.hpp.
//
// Unlike a record, it is true only as long as nothing is written. So a build removes it before it writes anything,
// and leaves a new one when it ends.
#pragma once

#include "generator/plan/graph.hpp"
#include "generator/project/project_snapshot.hpp"

namespace assetninja {

/// Its nodes are the source paths, and after them the names of source dependencies.
struct Baseline {
    /// A part of `text` or of `products`.
    struct Range {
        uint32_t start = 0;
        uint32_t size = 0;
    };

    /// A source path, on all platforms.
    struct Path {
        using Plain = void;

        Range text;
        Range products;
        uint64_t stat = 0;
        uint64_t shape = 0;        ///< See shape_of.
        uint64_t standing = 0;     ///< See standing_of.
        uint32_t is_file = 0;      ///< Rather than an intermediate or a builder's stand-in.
        uint32_t is_ambiguous = 0; ///< It is named by what would be a glob without it.
    };

    struct Made {
        using Plain = void;

        Range path;
        uint64_t stat = 0;
        uint32_t platform = 0;
        uint32_t is_intermediate = 0;
    };

    struct Named {
        using Plain = void;

        Range text;
        uint64_t platform = 0;
        Hash contents;
    };

    /// Between two nodes.
    struct Need {
        using Plain = void;

        uint32_t needed = 0;
        uint32_t by = 0;

        auto operator<=>(const Need&) const = default;
    };

    Hash setup;         ///< See digest_setup.
    Hash intermediates; ///< See digest_intermediates.
    std::string text;
    std::vector<Path> paths; ///< Sorted.
    std::vector<Made> products;
    std::vector<Named> names;
    std::vector<Need> dependencies;   ///< Sorted. A change to what is needed may make the other run.
    std::vector<Need> hints;          ///< The source that gives a hint is needed.
    std::vector<Need> producers;      ///< Of intermediates. Sorted by `by`.
    std::vector<Diagnostic> warnings; ///< Those that hold until a shape changes.

    std::string_view at(Range range) const { return std::string_view(text).substr(range.start, range.size); }

    static auto fields(auto& self) {
        return std::tie(self.setup, self.intermediates, self.text, self.paths, self.products, self.names,
                        self.dependencies, self.hints, self.producers, self.warnings);
    }
};

/// Of the graph of all sources, when the build is over. Nothing if a fault in the graph or
/// in the settings could be found only by looking at all of them again.
std::optional<Baseline> make_baseline(Graph& graph, const ProjectSnapshot& project, SourceDependencies& dependencies);

/// Sets its `setup`, so the records must be saved first.
void write_baseline(Baseline& baseline, const Target& target, const Scan& scan, std::span<const Builder> builders);

std::optional<Baseline> read_baseline(const Target& target);
void remove_baseline(const Target& target);

/// Covers what bears on every source: the target, the builders, the settings files and the file of the records.
Hash digest_setup(const Target& target, const Scan& scan, std::span<const Builder> builders);

/// Covers the names of the intermediates on disk.
Hash digest_intermediates(const Target& target);

/// `dir` is the index of a source's folder.
uint64_t digest_stat(const FileStat& stat, uint32_t dir = 0);
uint64_t digest_stat(const Source& source);

// These take the sources of one path.

/// Covers all that ties them to other sources and to the catalog's entries, but no file's bytes.
uint64_t shape_of(std::span<const Source> sources);

/// 0 if they have no failure and all their jobs are current. Otherwise it tells which are not.
uint64_t standing_of(std::span<const Source> sources);

/// In the order of Baseline::products.
void for_each_product(std::span<const Source> sources, const auto& visit) {
    for (const Source& source : sources) {
        for (const JobRecord& job : source.record->jobs) {
            for (const Product& product : job.products) {
                visit(*source.platform, product);
            }
        }
    }
}

} // namespace assetninja
