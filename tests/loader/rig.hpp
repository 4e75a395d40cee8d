// A folder that changes as a build changes it, one step at a time, and a game that loads from it.
#pragma once

#include "tests/support/project.hpp"

#include <assetninja/asset_server.hpp>

using namespace assetninja;

using Strings = std::vector<std::string>;

struct Made {
    std::string bytes;
    Strings dependencies; ///< Paths.
    std::string type = "note";
    bool failed = false;
    std::string source; ///< If it is not the path.
    std::uint32_t sub_id = 0;
    std::string label;
    std::string id; ///< If it is not the source.
};

/// By path.
using Products = std::map<std::string, Made>;

ProductKey key_of(const std::string& id, std::uint32_t sub_id = 0);
std::string catalog_of(const Products& products);

inline std::span<const std::byte> bytes_of(const std::string& text) {
    return std::as_bytes(std::span(text));
}

class Output {
public:
    Output(std::initializer_list<Products::value_type> first = {}) : Output(Products(first)) {}
    explicit Output(Products first);
    Output(const Output&) = delete;
    ~Output() { fs::remove_all(folder); }

    /// Atomically.
    void replace(const std::string& path, const std::string& bytes) const;

    void write_products();
    void write_catalog() const { replace("assets.catalog", catalog_of(products)); }

    void build() {
        write_products();
        write_catalog();
    }

    /// Runs `zip` with these options on all of it, and returns the archive, which is in the folder.
    fs::path zip(const std::string& name, const Strings& options) const;

    const fs::path folder = make_scratch_folder();
    Products products;

private:
    Files written_;
};

/// The asset of the type "note". Its loader fails for the text "bad".
struct Note {
    std::string text;
    std::vector<Handle<Note>> dependencies;
};

std::optional<Note> load_note(LoadContext& context);

/// Its tasks run only when a test says so.
class Game : public AssetServer {
public:
    explicit Game(const fs::path& place, bool hot_reload = true);

    /// "-" if it is not in its store.
    std::string text(const Handle<Note>& handle) { return get(handle) ? get(handle)->text : "-"; }

    /// Finishes, and returns the texts of the notes that were modified, sorted.
    Strings reload();

    /// The last update's, of one kind.
    Strings messages(LoadEventKind kind) const;

    void run_task(std::size_t index);

    std::vector<std::function<void()>> tasks;
    Assets<Note>& notes = add_loader<Note>("note", load_note);
};
