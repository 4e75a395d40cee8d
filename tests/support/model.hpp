// A small random project for the puppet builder, and what building it must give, worked out the slow and simple way.
//
// Sources lie in layers, and wait only for lower ones, so that there is no cycle. Their intermediates are taken by the
// copy builder. All texts come from a tiny alphabet, so that edits often bring earlier bytes back.
//
// Beside those are sources for a command and for a builder that declare nothing, and jobs whose dependency must be
// there.
#pragma once

#include "tests/support/project.hpp"

#include <nlohmann/json.hpp>

#include <random>
#include <set>

/// The number in an environment variable.
unsigned test_setting(const char* name, unsigned otherwise);

class Model {
public:
    /// `more` goes into the asset target's arguments.
    static std::string cmake(const std::string& more = "");

    struct Product {
        std::string source;
        nlohmann::json declared;
        std::string bytes;
        std::vector<std::string> references; ///< Sources.
    };

    struct Job {
        std::string source;
        std::string depends_on; ///< All that it depends on, spelt out. It has to run exactly when this changes.
        std::vector<std::string> products;
    };

    struct Expectation {
        std::map<std::string, Job> jobs;
        Files products;
        std::set<std::string> executables; ///< Among the products.
        std::set<std::string> failing;     ///< These sources lack a dependency. Each has one product, at its own path.
    };

    explicit Model(unsigned seed) : random_(seed) {}

    /// Makes one random change, and says what it was.
    std::string edit();

    /// Makes a source or a job fail, or mends one. `expect` knows nothing of that.
    std::string break_or_mend();

    /// The project's files, by their paths from the folder "assets".
    Files files() const;

    /// Brings a project that has the files `before` up to date.
    void save(const Project& project, const Files& before) const;

    /// A line for each file.
    static std::string describe(const Files& files);

    Expectation expect() const;

    size_t below(size_t limit) { return random_() % limit; }

private:
    class Evaluation;

    bool chance(int percent) { return below(100) < static_cast<size_t>(percent); }
    std::string letter() { return {static_cast<char>('a' + below(3))}; }
    std::string any_source(size_t layer);
    std::string any_intermediate(size_t layer);
    std::string any_include();
    nlohmann::json random_source(const std::string& path);
    nlohmann::json random_dependency(size_t layer);

    std::string edit_undeclared();
    std::string edit_strict();

    std::mt19937 random_;
    std::map<std::string, nlohmann::json> sources_;
    std::map<std::string, int> levels_; ///< The setting in a source's .asset.json.
    Files includes_;
    Files undeclared_; ///< The .cmd and .peek sources, and the files in ../tools that they read.
    Files strict_;     ///< For each strict source, the source that it needs.
    std::set<std::string> executables_;
};
